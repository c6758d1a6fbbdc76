"""When the next race may start."""

import math

from mazerace.settings.grouped import Settings
from mazerace_server.room.cup import Cup
from mazerace_server.room.members.seat import START_WAITS_FOR, Seat
from mazerace_server.room.phases import BetweenRaces

READY_WAIT = 60.0
"""How long a player who is ready waits for those who aren't."""
QUICK_WAIT = 4.0
"""The same, for someone who has come by quick race and not raced yet."""
CUP_BREAK = 15.0
"""Between the rounds of a cup, and from the first ready after it to the next cup."""
RERUN_BREAK = 10.0
"""For everyone to come back, and to read why, before a race that was cut off is run again."""

# Every race costs a maze and a write to disk. After a burst, a room gets one every few seconds.
_RACES_IN_A_BURST = 10
_SECONDS_A_RACE = 5.0
_SECONDS_A_STAGE = 0.5
"""A stage's maze is ready made, and trying it again must never take a second."""


class _StartLimit:
    def __init__(self, seconds_each: float) -> None:
        self._seconds_each = seconds_each
        self._allowed_at = -math.inf

    def book(self, wanted_at: float) -> float:
        """Returns when the race may start."""
        starts_at = max(wanted_at, self._allowed_at)
        earliest_counted = starts_at - _RACES_IN_A_BURST * self._seconds_each
        self._allowed_at = max(self._allowed_at, earliest_counted) + self._seconds_each
        return starts_at


class StartRules:
    def __init__(self, *, is_quick: bool) -> None:
        self._is_quick = is_quick
        self._newest_to_race = 0
        """The highest seat id in the last race."""
        self._race_limit = _StartLimit(_SECONDS_A_RACE)
        self._stage_limit = _StartLimit(_SECONDS_A_STAGE)

    def deadline(
        self,
        phase: BetweenRaces,
        racers: list[Seat],
        cup: Cup | None,
        now: float,
        *,
        is_daily: bool,
    ) -> float:
        """When the countdown begins even if somebody isn't ready."""
        people = [seat for seat in racers if seat.is_present and not seat.bot]
        ready = [seat for seat in people if seat.ready]
        # A daily race isn't run again by itself, since that would use up players' one try.
        if people and phase.was_cut_off and not is_daily:
            wait = RERUN_BREAK
        elif self._is_quick and any(seat.id > self._newest_to_race for seat in ready):
            wait = QUICK_WAIT
        elif cup and (ready or (people and not cup.is_over)):
            wait = CUP_BREAK
        elif ready:
            wait = READY_WAIT
        else:
            return math.inf
        return min(phase.starts_at, now + wait)

    def end_of_countdown(self, settings: Settings, racers: list[Seat], now: float) -> float:
        self._newest_to_race = max(seat.id for seat in racers)
        limit = self._stage_limit if settings.stage else self._race_limit
        return limit.book(now + settings.rules.countdown)


def is_everyone_ready(racers: list[Seat], now: float) -> bool:
    awaited = [seat for seat in racers if not seat.has_been_away(START_WAITS_FOR, now)]
    return bool(awaited) and all(seat.ready and seat.is_present for seat in awaited)
