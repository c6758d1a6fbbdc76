"""The pace, and the other times and limits of a race."""

from enum import StrEnum
from functools import lru_cache

from mazerace.settings.groups import THICK_FOG

HINT_STEPS = 12
HINT_PENALTY_MS = 3000
LEAST_LAST_CALL_MS = 30_000
"""The least time that the others have once someone has finished."""
MOST_STEPS = 4_500_000
"""In one race, so that its replay can be read. It ends before all of its racers could take more."""
MAX_LAG_CREDIT_MS = 250
"""The most that a racer's round trip takes off their time at the finish."""
MAX_RATED_CREDIT_MS = 1000
"""The most that is taken off for the network in all, since a client can fake a slow link."""

LONGEST_DASH = 64
MOST_PLANNED = 2 * LONGEST_DASH
"""The most steps that a racer may have sent and not yet taken."""

_STARTING_BUDGET = 2


class Refusal(StrEnum):
    WALL = "wall"
    TOO_FAST = "too_fast"
    TOO_LATE = "too_late"
    NOT_RACING = "not_racing"


def most_wait_credit_ms(sight: int) -> int:
    """In fog, how much of a racer's waiting for new tiles can be taken off their time."""
    if sight > THICK_FOG:
        return MAX_RATED_CREDIT_MS - MAX_LAG_CREDIT_MS
    # With more, a racer's finish could end the race before steps that others have already
    # taken, and the replay would not verify.
    return LEAST_LAST_CALL_MS - 5000


def time_at_pace_ms(steps: int, pace: float) -> int:
    return -int(-steps * 1000 // pace)


@lru_cache(64)
def pace_times_ms(pace: float) -> tuple[int, ...]:
    """By number of steps, for as many as can be planned."""
    return tuple(time_at_pace_ms(steps, pace) for steps in range(MOST_PLANNED + 1))


class Budget:
    """Steps that a racer may take now. It saves up a second's worth, which absorbs jitter."""

    __slots__ = ("_counted_at_ms", "_most", "_pace", "_thousandths")

    def __init__(self, pace: float) -> None:
        self._pace = pace
        self._most = max(pace, _STARTING_BUDGET) * 1000
        self._thousandths: float = _STARTING_BUDGET * 1000
        self._counted_at_ms = 0

    def has_step(self, now_ms: int) -> bool:
        return self._thousandths + (now_ms - self._counted_at_ms) * self._pace >= 1000

    def spend(self, now_ms: int) -> bool:
        """Take one step out. A refusal changes nothing, so a replay needs only the steps taken."""
        saved = self._thousandths + (now_ms - self._counted_at_ms) * self._pace
        if saved > self._most:
            saved = self._most
        elif saved < 1000:
            return False
        self._thousandths, self._counted_at_ms = saved - 1000, now_ms
        return True
