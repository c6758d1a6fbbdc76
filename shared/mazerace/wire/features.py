"""What protocol 1 has gained. Each side names what it speaks, in `join` and `welcome`."""

from collections.abc import Collection
from enum import StrEnum

from mazerace.racing.settings import Settings


class Feature(StrEnum):
    AMEND = "amend"
    BOTS = "bots"
    CHAT = "chat"
    CHECKPOINTS = "checkpoints"
    CUPS = "cups"
    DIFFICULTY = "difficulty"
    SEATS = "seats"


FEATURES: tuple[str, ...] = tuple(Feature)

FIRST_RELEASE_SETTINGS = frozenset({
    "width", "height", "algorithm", "seed", "loops", "density", "share", "pace", "hints",
    "countdown", "time_limit", "fog", "max_racers", "public", "daily", "own_maze",
})  # fmt: skip


def can_race(features: Collection[str], settings: Settings) -> bool:
    """Whether a client that speaks these features knows every rule that the settings call for."""
    return not settings.checkpoints or Feature.CHECKPOINTS in features
