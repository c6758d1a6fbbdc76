"""The settings as a lobby offers them. Both clients draw these, so they offer the same."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from mazerace.bots.levels import LEVELS
from mazerace.generators.graded import DIFFICULTIES
from mazerace.generators.recipe import ALGORITHMS
from mazerace.racing.modes import MODES
from mazerace.racing.settings import MAX_BOTS, MAX_ROUNDS, SIZES, Settings

Group = Literal["mode", "cup", "maze", "rules", "room"]

LOOP_LABELS = {0: "none", 0.1: "few", 0.3: "some", 0.6: "many", 1: "no dead ends"}


class Option(Struct, frozen=True):
    label: str
    changes: dict[str, object]
    about: str = ""

    def is_set_in(self, settings: Settings) -> bool:
        return settings.but(**self.changes) == settings


class Dial(Struct, frozen=True):
    label: str
    group: Group
    options: list[Option]
    unlisted: str
    """How to show a value that is none of the options, with settings' names in braces."""
    is_main: bool = False
    """Shown without asking for more."""

    def applies_to(self, settings: Settings) -> bool:
        if settings.daily:
            return self.group == "room"
        return self.group != "maze" or not settings.own_maze


def _plain(
    label: str,
    group: Group,
    name: str,
    labels: Mapping[Any, str],
    unlisted: str = "{}",
    *,
    is_main: bool = False,
) -> Dial:
    options = [Option(text, {name: value}) for value, text in labels.items()]
    return Dial(label, group, options, unlisted.replace("{}", f"{{{name}}}"), is_main)


def _each(template: str, *values: int) -> dict[int, str]:
    return {value: template.format(value) for value in values}


_SIZES = [Option(f"{name} {w}×{h}", {"width": w, "height": h}) for name, (w, h) in SIZES.items()]
_MAKERS = [Option(it, {"difficulty": it, "algorithm": "kruskal"}) for it in DIFFICULTIES]
_MAKERS += [Option(it, {"difficulty": None, "algorithm": it}) for it in ALGORITHMS]
_MODES = [Option(mode.title, mode.changes(), mode.about) for mode in MODES.values()]

DIALS = [
    Dial("Mode", "mode", _MODES, "custom", is_main=True),
    _plain(
        "Cup",
        "cup",
        "rounds",
        {1: "off"} | _each("{} rounds", *range(2, MAX_ROUNDS + 1)),
        is_main=True,
    ),
    _plain("Cup's modes", "cup", "vary", {False: "the same", True: "in turn"}),
    _plain(
        "Bots", "rules", "bots", {0: "none"} | _each("{}", *range(1, MAX_BOTS + 1)), is_main=True
    ),
    _plain(
        "Bots' level",
        "rules",
        "bot_level",
        {None: "mixed", **{it: it for it in LEVELS}},
        is_main=True,
    ),
    Dial("Size", "maze", _SIZES, "{width}×{height}"),
    Dial("Maze", "maze", _MAKERS, "{algorithm}"),
    _plain("Loops", "maze", "loops", LOOP_LABELS),
    _plain("Checkpoints", "rules", "checkpoints", {0: "none"} | _each("{}", 1, 2, 3, 4, 5, 6)),
    _plain(
        "Fog",
        "rules",
        "fog",
        {None: "off", **_each("sight {}", 8, 5, 3), 2: "sight 2, unrated"},
        "sight {}",
    ),
    _plain("Pace", "rules", "pace", _each("{} steps/s", 5, 10, 15, 20, 30), "{} steps/s"),
    _plain("Hints", "rules", "hints", _each("{}", 0, 1, 3, 5, 10)),
    _plain(
        "Time limit", "rules", "time_limit", {60 * n: f"{n} min" for n in (1, 2, 5, 10, 30)}, "{} s"
    ),
    _plain("Seats", "room", "max_racers", _each("{}", 2, 4, 8, 16, 32, 64)),
    _plain("Chat", "room", "chat", {True: "on", False: "off"}),
    _plain("Room", "room", "public", {False: "private", True: "public"}, is_main=True),
]
