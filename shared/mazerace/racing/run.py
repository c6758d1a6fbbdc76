"""What one racer did in a race, and their result."""

from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Struct

from mazerace.names import Name
from mazerace.teams import TeamNumber

MAX_HINTS = 99

Count = Annotated[int, Meta(ge=0, le=2**31)]
Route = Annotated[str, Meta(pattern=r"^[UDLR]*\Z")]
"""Steps as letters: up, down, left, right."""


class Run(Struct, frozen=True):
    id: Count
    name: Name
    route: Route
    gaps_ms: list[Count]
    """For each step, the time since the one before, or since the start."""
    hints_at_ms: Annotated[list[Count], Meta(max_length=MAX_HINTS)]
    lag_ms: Count = 0
    """The round trip that was taken off the finish time."""
    bot: bool = False
    look: Count | None = None
    team: TeamNumber | None = None

    def __post_init__(self) -> None:
        if len(self.route) != len(self.gaps_ms):
            raise ValueError("every step needs one time")

    def times_ms(self) -> list[int]:
        return list(accumulate(self.gaps_ms))


class Standing(Struct, frozen=True):
    id: Count
    name: Name
    place: Count
    finished: bool
    time_ms: Count | None
    """With hint penalties. None for a racer who didn't finish."""
    steps: Count
    hints: Count
    score: Count
    bot: bool = False
    team: TeamNumber | None = None
    look: Count | None = None
