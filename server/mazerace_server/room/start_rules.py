"""When the next race may start."""

import math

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


class StartRules:
    def __init__(self, *, is_quick: bool) -> None:
        self._is_quick = is_quick
        self._newest_to_race = 0
        """The highest seat id in the last race."""
        self._allowed_at = -math.inf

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

    def end_of_countdown(self, seconds: float, racers: list[Seat], now: float) -> float:
        self._newest_to_race = max(seat.id for seat in racers)
        ends_at = max(now + seconds, self._allowed_at)
        earliest_counted = ends_at - _RACES_IN_A_BURST * _SECONDS_A_RACE
        self._allowed_at = max(self._allowed_at, earliest_counted) + _SECONDS_A_RACE
        return ends_at


def is_everyone_ready(racers: list[Seat], now: float) -> bool:
    awaited = [seat for seat in racers if not seat.has_been_away(START_WAITS_FOR, now)]
    return bool(awaited) and all(seat.ready and seat.is_present for seat in awaited)
