"""Named ways to play. A mode fixes the maze's settings and the fog, and leaves the rest alone."""

from functools import lru_cache
from typing import Any, Literal

from msgspec import Struct

from mazerace.campaign.stages import STAGES
from mazerace.settings.flat import FlatSettings
from mazerace.settings.groups import MAX_RACERS, MazeSettings

ModeName = Literal[
    "sprint", "classic", "expert", "fog", "treasure", "doors", "portals", "ice", "gates"
]


class Mode(Struct, frozen=True):
    name: ModeName
    title: str
    about: str
    settings: dict[str, Any]

    def applied_to(self, settings: FlatSettings) -> FlatSettings:
        return settings.but(**self.settings)


def _mode(name: ModeName, title: str, about: str, fog: int | None = None, **maze: Any) -> Mode:
    fixed = vars(MazeSettings(difficulty="medium", ends="anywhere").but(**maze))
    fixed = {key: it for key, it in fixed.items() if key not in ("seed", "density", "share")}
    return Mode(name, title, about, fixed | {"fog": fog, "own_maze": False, "stage": None})


_MODES = (
    _mode(
        "sprint",
        "Sprint",
        "No dead ends: pick the shortest of many ways, in seconds.",
        width=21,
        height=15,
        loops=1,
    ),
    _mode("classic", "Classic", "One way through. Read it, then run it."),
    _mode("expert", "Expert", "More choices, and no glance settles them.", difficulty="hard"),
    # A graded maze hides every cue, which in fog would leave only luck.
    _mode(
        "fog", "Fog", "See only what is near. Keep your bearings.", 5, difficulty=None, loops=0.3
    ),
    _mode(
        "treasure",
        "Treasure hunt",
        "Four checkpoints, in the order you choose.",
        loops=0.6,
        checkpoints=4,
    ),
    _mode("doors", "Doors", "Which keys do you need, and in what order?", loops=0.6, doors=3),
    _mode("portals", "Portals", "Where does each one come out?", portals=4),
    _mode(
        "ice",
        "Ice",
        "You slide until you hit something. Where can you stop?",
        width=21,
        height=15,
        ice=True,
    ),
    _mode(
        "gates", "Gates", "One way only. Can you get back if you go through?", loops=0.6, gates=8
    ),
)
MODES = {mode.name: mode for mode in _MODES}
USUAL = MODES["classic"].applied_to(FlatSettings())
"""What a player gets who asks for nothing in particular."""
FOR_A_CLASS: dict[str, Any] = {
    "max_racers": MAX_RACERS,
    "rivals": "hidden",
    "points": "score",
    "auto_start": False,
    "chat": False,
    "rounds": 5,
    "last_call": 120,
}
"""What "Host a class or an event" changes."""


@lru_cache(1024)
def mode_of(settings: FlatSettings) -> Mode | None:
    """Wherever the start and goal lie."""
    values = vars(settings) | {"ends": "anywhere"}
    matching = (mode for mode in _MODES if mode.settings.items() <= values.items())
    return None if settings.daily else next(matching, None)


def next_mode(settings: FlatSettings) -> Mode:
    mode = mode_of(settings)
    return _MODES[(_MODES.index(mode) + 1) % len(_MODES) if mode else 0]


def describe(settings: FlatSettings) -> str:
    named = STAGES.get(settings.stage or "") or mode_of(settings)
    return f"{named.title}: {named.about}" if named else settings.describe()


def title_of(settings: FlatSettings) -> str:
    named = STAGES.get(settings.stage or "") or mode_of(settings)
    return named.title if named else settings.describe()
