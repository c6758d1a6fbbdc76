"""How good a bot is."""

from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal

LevelName = Literal["easy", "medium", "hard"]


@dataclass(frozen=True)
class Level:
    foresight: int
    """How many tiles of each branch it reads before choosing, on average."""
    whim: float
    """How far, in tiles, its sense of which branch is nearer to the goal may be off."""
    speed: float
    """As a share of the pace."""
    thinking: float
    """The usual pause at a new junction, in seconds."""
    plans_ahead: bool
    """Whether it orders its targets by the whole tour, or just goes for the nearest."""
    misplans: float
    """The chance that it goes for a key or a portal that the best route leaves alone."""
    slips: float
    """Among such pieces, the chance of a few steps the wrong way at a junction."""
    names: tuple[str, ...]


LEVELS: dict[LevelName, Level] = {
    "easy": Level(9, 8, 0.5, 0.9, False, 0.9, 0.5, ("Snail", "Sloth", "Koala", "Panda")),
    "medium": Level(18, 5, 0.8, 0.65, False, 0.6, 0.25, ("Otter", "Badger", "Gecko", "Raven")),
    "hard": Level(32, 3, 1, 0.45, True, 0.25, 0.09, ("Falcon", "Cheetah", "Viper", "Lynx")),
}
USUAL_BOTS = len(LEVELS)


def line_up(count: int, level: LevelName | None = None) -> list[LevelName]:
    """Levels for `count` bots: all the same, or taking turns from the easiest."""
    return list(islice(cycle([level] if level else LEVELS), count))
