"""Choosing a file to open, from a folder's list or by typing its path."""

import os
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input

from mazerace.names import printable
from mazerace_client.tui.dialogs import Dialog
from mazerace_client.tui.palette import FAINT
from mazerace_client.tui.widgets.choices import Choice, Choices
from mazerace_client.tui.widgets.text_box import TextBox

# A maze is recognised by its content, so any other file can still be opened by typing its name.
_LISTED_SUFFIXES = {
    *(".txt", ".json", ".map", ".maze", ".csv"),
    *(".png", ".svg", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"),
}
_FOLDER_WIDTH = 58


def typed_path(typed: str) -> Path:
    # Unlike Path's own, this expansion leaves an unknown ~user alone.
    return Path(os.path.expanduser(typed))  # noqa: PTH111


class _FileList(Choices, can_focus=False):
    """The keys stay with the box above it, so that typing always works."""

    @property
    def shows_choice(self) -> bool:
        return True


class OpenFile(Dialog[Path]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", "choose", key_display="↑↓", priority=True),
        Binding("enter", "open", "open", key_display="Enter", priority=True),
    ]

    def __init__(self, folder: Path) -> None:
        super().__init__("Open which file?")
        self._folder = folder.absolute()
        self._where, self._list = TextBox(), _FileList()
        self._box = Input(placeholder="Type to narrow the list, or give a path")
        self._listed_for: str | None = None
        self._has_moved = False

    def body(self) -> ComposeResult:
        yield from (self._where, self._box, self._list)

    def on_mount(self) -> None:
        self._list_files()

    def on_input_changed(self) -> None:
        self._list_files()

    def action_move(self, by: int) -> None:
        self._list_files()
        self._has_moved = True
        self._list.action_move(by)

    def action_open(self) -> None:
        # Behind the keys that the box has yet to handle, since a priority binding overtakes them.
        self._box.call_later(self._open_choice)

    def _open_choice(self) -> None:
        self._list_files()
        typed = self._box.value.strip()
        path = self._folder / typed_path(typed)
        is_meant = not self._list.current.pick or (os.path.lexists(path) and not self._has_moved)
        if typed and is_meant:
            self._open(path)
        else:
            self._list.action_pick()

    def _open(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112
            self._folder, self._listed_for = path.resolve(), None
            self._box.clear()
            self._list_files()
        else:
            self.dismiss(path)

    def _list_files(self) -> None:
        if (typed := self._box.value.strip()) == self._listed_for:
            return
        self._listed_for, self._has_moved = typed, False
        typed_folder, beginning = os.path.split(typed)
        folder = self._folder / typed_path(typed_folder)
        where = printable(str(folder))
        if len(where) > _FOLDER_WIDTH:
            where = f"…{where[1 - _FOLDER_WIDTH :]}"
        self._where.show(Text(f" {where}", FAINT))
        try:
            names = _names_in(folder, beginning)
            choices = [Choice(printable(it), partial(self._open, folder / it)) for it in names]
        except (OSError, ValueError):
            choices = [Choice("This folder can't be read.")]
        if not beginning and folder.parent != folder:
            choices.append(Choice("../", partial(self._open, folder / "..")))
        self._list.offer(choices or [Choice("No maze here has such a name.")], index=0)


def _names_in(folder: Path, beginning: str) -> list[str]:
    """The files that may be mazes, and then the folders."""
    files, folders = [], []
    with os.scandir(folder) as entries:
        for entry in entries:
            is_hidden = entry.name.startswith(".") and not beginning
            if is_hidden or not entry.name.casefold().startswith(beginning.casefold()):
                continue
            if os.path.isdir(entry):  # noqa: PTH112
                folders.append(f"{entry.name}/")
            elif Path(entry.name).suffix.lower() in _LISTED_SUFFIXES:
                files.append(entry.name)
    return sorted(files, key=str.casefold) + sorted(folders, key=str.casefold)
