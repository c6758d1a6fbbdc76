"""Opening, saving and exporting the workshop's maze, with the questions that go with them."""

import asyncio
import os
from collections.abc import Callable
from pathlib import Path

from mazerace.files import Format, extension_for, format_for, render
from mazerace.grid import MazeError
from mazerace.maze import Maze
from mazerace.movement.steps_left import shortest_path
from mazerace_client.core.stored.kept_edits import KeptEdits, keep_edits, kept_edits
from mazerace_client.core.stored.user_files import load_maze, save
from mazerace_client.tui.dialogs import Ask, Pick
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.workshop.draft import Draft
from mazerace_client.tui.workshop.open_file import OpenFile, typed_path

_FORMS: list[tuple[str, Format]] = [
    ("Text: # walls, S and G", "text"),
    ("Classroom text: X walls, * at both ends", "x"),
    ("Classroom text: 0 walls, * path", "zero"),
    ("JSON, for programs", "json"),
    ("PNG picture", "png"),
    ("SVG picture", "svg"),
    ("PDF, for printing", "pdf"),
]


async def offer_kept_edits(screen: GameScreen) -> KeptEdits | None:
    """Returns them if they are wanted back. Closing the question leaves them for next time."""
    if (kept := await asyncio.to_thread(kept_edits)) is None:
        return None
    name = kept.edited_file.name if kept.edited_file else "an untitled maze"
    answers = [("Restore them", True), ("Discard them", False)]
    is_wanted = await screen.ask(Pick(f"Unsaved edits to {name} were kept", answers))
    if is_wanted is False:
        kept.forget()
    return kept if is_wanted else None


class DraftFiles:
    """Call each method from within the screen's `attempt`."""

    def __init__(self, screen: GameScreen, draft: Draft, path: Path | None) -> None:
        self._screen = screen
        self._draft = draft
        self._files = {draft.maze_id: (path, draft.maze())} if path else {}
        """By maze id: the maze's file, and the maze as it was last saved there."""
        self._suggestion = path if path and not path.exists() else Path("maze.txt")
        self._asking = False

    @property
    def path(self) -> Path | None:
        file = self._files.get(self._draft.maze_id)
        return file[0] if file else None

    async def open(self) -> bool:
        if not await self.may_discard():
            return False
        path = await self._screen.ask(OpenFile(self.path.parent if self.path else Path()))
        if path is None:
            return False
        guesses: list[str] = []
        maze = await asyncio.to_thread(load_maze, path, any_ends=True, tell=guesses.append)
        if guesses:
            self._screen.tell(" ".join(guesses))
        self._draft.replace(maze)
        self._draft.commit()
        self._note_saved(self._draft.maze_id, path, maze)
        return True

    def keep_unsaved(self) -> None:
        self._draft.commit()  # A drag may be under way.
        if self._draft.unsaved:
            keep_edits(self._draft.maze(), self.path)

    def restore(self, kept: KeptEdits) -> None:
        self._draft.replace(kept.maze)
        self._draft.commit()
        if kept.edited_file:
            self._files[self._draft.maze_id] = kept.edited_file, kept.maze
        kept.forget()

    async def save(self) -> bool:
        path, maze, maze_id = self.path, self._draft.maze(), self._draft.maze_id
        is_usable = path is not None and path == _writable_name(path, maze)
        if not is_usable or not await asyncio.to_thread(_is_ours, *self._files[maze_id]):
            path = await self._ask_where(
                "Save as", str(_writable_name(path or self._suggestion, maze))
            )
        if path is None:
            return False
        await asyncio.to_thread(lambda: save(path, render(maze, format_for(path))))
        self._screen.tell(f"Saved {path.name}.")
        # Neither a PDF nor a picture of pieces can be opened again, so the maze is still unsaved.
        if format_for(path) == "pdf" or path != _writable_name(path, maze):
            return False
        self._note_saved(maze_id, path, maze)
        return True

    async def export(self) -> None:
        has_pieces = self._draft.pieces.changes_steps
        forms = [it for it in _FORMS if not (has_pieces and extension_for(it[1]) == ".txt")]
        form = await self._screen.ask(Pick("Export as", forms))
        if form is None:
            return
        solutions = [("Without the solution", False), ("With the solution", True)]
        solved = False if form == "json" else await self._screen.ask(Pick("Export", solutions))
        if solved is None:
            return
        path = await self._ask_where("Export to", f"maze{extension_for(form)}")
        if path is not None:
            maze = self._draft.maze()
            await asyncio.to_thread(
                lambda: save(path, render(maze, form, shortest_path(maze) if solved else None))
            )
            self._screen.tell(f"Exported {path.name}.")

    async def export_gif(self, make: Callable[[], bytes]) -> None:
        if (path := await self._ask_where("Export the animation to", "maze.gif")) is not None:
            self._screen.tell("Exporting…")
            await asyncio.to_thread(lambda: save(path, make()))
            self._screen.tell(f"Exported {path.name}.")

    async def may_discard(self) -> bool:
        if not self._draft.unsaved:
            return True
        answers = [("Save them", "save"), ("Discard them", "discard"), ("Keep editing", "stay")]
        if self._asking:
            return False
        self._asking = True
        try:
            answer = await self._screen.ask(Pick("There are unsaved changes", answers))
        finally:
            self._asking = False
        return answer == "discard" or (answer == "save" and await self.save())

    def _note_saved(self, maze_id: int, path: Path, maze: Maze) -> None:
        self._files[maze_id] = path, maze
        if self._draft.maze() == maze:
            self._draft.mark_saved()

    async def _ask_where(self, question: str, suggestion: str) -> Path | None:
        if not (typed := await self._screen.ask(Ask(question, suggestion))):
            return None
        path = typed_path(typed).absolute()
        if path.suffix.lower() != Path(suggestion).suffix:
            format_for(path)  # which refuses an extension that we don't write
        if not os.path.lexists(path):  # noqa: ASYNC240
            return path
        answers = [("Replace it", True), ("Keep it", False)]
        may_replace = await self._screen.ask(Pick(f"{path.name} already exists", answers))
        return path if may_replace else None


def _writable_name(path: Path, maze: Maze) -> Path:
    """A name like this one, in a form that we write and that can hold the maze's pieces."""
    if maze.pieces.changes_steps:
        return path if path.suffix.lower() == ".json" else path.with_suffix(".json")
    try:
        format_for(path)
    except MazeError:
        return path.with_suffix(".txt")
    return path


def _is_ours(path: Path, as_saved: Maze) -> bool:
    """Whether writing there loses nothing: no other form, title or change by someone else."""
    try:
        return path.read_bytes() == render(as_saved, format_for(path))
    except (OSError, MazeError) as error:
        return isinstance(error, FileNotFoundError) and path.parent.is_dir()
