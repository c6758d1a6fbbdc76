"""The dialog that asks how to make a maze."""

import secrets
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mazerace.generators import Recipe
from mazerace.generators.graded import DIFFICULTIES
from mazerace.generators.recipe import ALGORITHMS
from mazerace.maze import MAX_CHECKPOINTS, MAX_SIDE
from mazerace.racing.dials import LOOP_LABELS
from mazerace_client.tui.dialogs import Dialog
from mazerace_client.tui.settings_menu import Values, dial
from mazerace_client.tui.widgets.choices import Choices

_SIDES: Values = {
    n: str(n) for n in (3, 7, 11, 15, 21, 31, 39, 41, 61, 101, 201, 501, 1001, 2001, MAX_SIDE)
}
_SHARES: Values = {tenths / 10: f"{tenths * 10}%" for tenths in range(11)}
_MAKERS: Values = {name: name for name in (*DIFFICULTIES, *ALGORITHMS)}
_CHECKPOINTS: Values = {count: str(count or "none") for count in range(MAX_CHECKPOINTS + 1)}
_SEED_BITS = 32


class Order(NamedTuple):
    recipe: Recipe
    watch: bool = True


class NewMaze(Dialog[Order]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "make", "generate", key_display="Enter")
    ]

    def __init__(self, last: Order) -> None:
        super().__init__("New maze")
        self._recipe, self._watch = last

    def body(self) -> ComposeResult:
        yield Choices()

    def on_mount(self) -> None:
        self._offer()

    def action_make(self) -> None:
        self.dismiss(Order(replace(self._recipe, seed=secrets.randbits(_SEED_BITS)), self._watch))

    def _offer(self) -> None:
        fields = [
            ("Width", "width", _SIDES),
            ("Height", "height", _SIDES),
            ("Loops", "loops", LOOP_LABELS),
            ("Checkpoints", "checkpoints", _CHECKPOINTS),
        ]
        if self._recipe.algorithm == "scatter":
            fields.append(("Density of walls (0% is a blank page)", "density", _SHARES))
        if self._recipe.algorithm == "rows":
            fields.append(("Share of walls opened", "share", _SHARES))
        lines = [
            dial(label, getattr(self._recipe, name), values, partial(self._change, name))
            for label, name, values in fields
        ]
        watch = dial(
            "Watch it being made", self._watch, {True: "yes", False: "no"}, self._set_watch
        )
        made_by = self._recipe.difficulty or self._recipe.algorithm
        maker = dial("Difficulty, or algorithm", made_by, _MAKERS, self._set_maker)
        self.query_one(Choices).offer([maker, *lines, watch])

    def _set_maker(self, name: str) -> None:
        difficulty, algorithm = (name, Recipe.algorithm) if name in DIFFICULTIES else (None, name)
        self._recipe = replace(self._recipe, difficulty=difficulty, algorithm=algorithm)
        self._offer()

    def _change(self, name: str, value: Any) -> None:
        self._recipe = replace(self._recipe, **{name: value})
        self._offer()

    def _set_watch(self, watch: bool) -> None:
        self._watch = watch
        self._offer()
