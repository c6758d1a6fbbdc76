"""The dialog that asks how to make a maze."""

import secrets
from typing import Any, ClassVar, NamedTuple

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from mazerace.generators.recipe import Recipe
from mazerace.grid import MAX_SIDE, MazeError
from mazerace.settings.controls import CONTROLS, SettingControl
from mazerace.settings.declaration import each
from mazerace.settings.groups import MazeSettings
from mazerace_client.tui.dialogs import Dialog
from mazerace_client.tui.palette import WARNING
from mazerace_client.tui.widgets.choices import Choice, Choices
from mazerace_client.tui.widgets.setting_line import setting_line

_SIDES = each("{}", 3, 7, 11, 15, 21, 31, 39, 41, 61, 101, 201, 501, 1001, 2001, MAX_SIDE)
_SHARES = {tenths / 10: f"{tenths * 10}%" for tenths in range(11)}
_SEED_BITS = 32

# The workshop makes far larger mazes than a room does, so it has its own controls for the size.
_METHOD, *_OTHERS = (it for it in CONTROLS if it.group in ("maze", "pieces") and it.label != "Size")
_CONTROLS = [
    _METHOD,
    SettingControl.of("Width", "width", _SIDES),
    SettingControl.of("Height", "height", _SIDES),
    *_OTHERS,
]
_FOR_ALGORITHM = {
    "scatter": [SettingControl.of("Density of walls (0% is a blank page)", "density", _SHARES)],
    "rows": [SettingControl.of("Share of walls opened", "share", _SHARES)],
}


class MazeRequest(NamedTuple):
    recipe: Recipe
    watch: bool = True


class NewMaze(Dialog[MazeRequest]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "make", "generate", key_display="Enter")
    ]

    def __init__(self, last: MazeRequest) -> None:
        super().__init__("New maze")
        self._settings, self._watch = MazeSettings.part_of(last.recipe), last.watch
        self._refusal = Static(markup=False)

    def body(self) -> ComposeResult:
        yield from (Choices(), self._refusal)

    def on_mount(self) -> None:
        self._offer()

    def action_make(self) -> None:
        if recipe := self._checked_recipe():
            self.dismiss(MazeRequest(recipe.but(seed=secrets.randbits(_SEED_BITS)), self._watch))

    def _checked_recipe(self) -> Recipe | None:
        """Settings may clash on the way to others that don't, so a clash is shown, not undone."""
        try:
            recipe = Recipe.part_of(self._settings)
        except MazeError as error:
            self._refusal.update(Text(str(error), WARNING))
            self._refusal.display = True
            return None
        self._refusal.display = False
        return recipe

    def _offer(self) -> None:
        controls = _CONTROLS + _FOR_ALGORITHM.get(self._settings.algorithm, [])
        lines = [setting_line(control, vars(self._settings), self._change) for control in controls]
        watch = Choice("Watch it being made", value="yes" if self._watch else "no", turn=self._flip)
        self.query_one(Choices).offer([*lines, watch])
        self._checked_recipe()

    def _change(self, changes: dict[str, Any]) -> None:
        self._settings = self._settings.but(**changes)
        self._offer()

    def _flip(self, _: int) -> None:
        self._watch = not self._watch
        self._offer()
