"""How good a bot is."""

from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal

LevelName = Literal["easy", "medium", "hard"]


@dataclass(frozen=True)
class Level:
    foresight: int
    """How many steps down each branch it looks before choosing."""
    whim: float
    """How far, in tiles, its sense of which branch is nearer to the goal may be off."""
    speed: float
    """As a share of the pace."""
    thinking: float
    """The usual pause at a new junction, in seconds."""
    names: tuple[str, ...]


LEVELS = {
    "easy": Level(6, 8, 0.45, 0.9, ("Snail", "Sloth", "Koala", "Panda")),
    "medium": Level(12, 4, 0.75, 0.55, ("Otter", "Badger", "Gecko", "Raven")),
    "hard": Level(24, 2, 0.95, 0.3, ("Falcon", "Cheetah", "Viper", "Lynx")),
}
USUAL_BOTS = len(LEVELS)


def line_up(count: int, level: str | None = None) -> list[str]:
    """Levels for `count` bots: all the same, or taking turns from the easiest."""
    return list(islice(cycle([level] if level else LEVELS), count))
