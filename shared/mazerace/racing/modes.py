"""Named ways to play, each a setting of the dials that shape a race."""

from typing import Literal

import msgspec
from msgspec import Struct

from mazerace.generators.graded import Difficulty
from mazerace.generators.recipe import Algorithm
from mazerace.racing.settings import SIZES, Settings

ModeName = Literal["sprint", "classic", "expert", "fog", "treasure"]


class Dials(Struct, frozen=True):
    width: int = SIZES["classic"][0]
    height: int = SIZES["classic"][1]
    difficulty: Difficulty | None = "medium"
    algorithm: Algorithm = "kruskal"
    loops: float = 0
    checkpoints: int = 0
    fog: int | None = None
    own_maze: bool = False


class Mode(Struct, frozen=True):
    name: ModeName
    title: str
    about: str
    settings: Dials

    def changes(self) -> dict[str, object]:
        return msgspec.structs.asdict(self.settings)

    def applied_to(self, settings: Settings) -> Settings:
        return settings.but(**self.changes())


MODES: dict[ModeName, Mode] = {
    mode.name: mode
    for mode in (
        Mode("sprint", "Sprint", "A small maze, over in seconds.", Dials(21, 15, "hard")),
        Mode("classic", "Classic", "One way through. Read it, then run it.", Dials()),
        Mode(
            "expert",
            "Expert",
            "More choices, and no glance settles them.",
            Dials(difficulty="hard"),
        ),
        # A graded maze hides every cue, which in fog would leave only luck.
        Mode(
            "fog",
            "Fog",
            "See only what is near. Keep your bearings.",
            Dials(difficulty=None, loops=0.3, fog=5),
        ),
        Mode(
            "treasure",
            "Treasure hunt",
            "Four checkpoints, in the order you choose.",
            Dials(loops=0.6, checkpoints=4),
        ),
    )
}
USUAL = MODES["classic"].applied_to(Settings())
"""What a player gets who asks for nothing in particular."""


def modes_after(settings: Settings) -> list[Mode]:
    """Every mode, in turn from the one after these settings'."""
    modes, current = list(MODES.values()), mode_of(settings)
    first = modes.index(current) + 1 if current else 0
    return modes[first:] + modes[:first]


def describe(settings: Settings) -> str:
    mode = mode_of(settings)
    return f"{mode.title}: {mode.about}" if mode else settings.describe()


def mode_of(settings: Settings) -> Mode | None:
    matching = (mode for mode in MODES.values() if mode.applied_to(settings) == settings)
    return None if settings.daily else next(matching, None)
