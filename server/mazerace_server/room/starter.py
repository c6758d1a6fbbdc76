"""When the next race may start."""

import math

from mazerace_server.room.cup import Cup
from mazerace_server.room.seat import Seat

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


class Starter:
    def __init__(self, *, is_quick: bool) -> None:
        self.is_quick = is_quick
        self.owes_a_race = False
        """One was cut off, so the next doesn't wait for anybody to be ready."""
        self._last_to_race = 0
        self.due_at = math.inf
        """When the countdown begins regardless or, during it, when it ends."""
        self._allowed_at = -math.inf

    def should_count_down(self, racers: list[Seat], cup: Cup | None, now: float) -> bool:
        present = [seat for seat in racers if seat.connected]
        people = [seat for seat in present if not seat.bot]
        is_owed = self.owes_a_race or (cup and not cup.is_over)
        waiting = people if is_owed else [seat for seat in people if seat.ready]
        if not waiting:
            self.due_at = math.inf
        elif self.owes_a_race:
            self.due_at = min(self.due_at, now + RERUN_BREAK)
        elif self.is_quick and any(it.ready and it.id > self._last_to_race for it in waiting):
            self.due_at = min(self.due_at, now + QUICK_WAIT)
        else:
            self.due_at = min(self.due_at, now + (CUP_BREAK if cup else READY_WAIT))
        awaited = (seat for seat in racers if now < seat.awaited_until)
        return now >= self.due_at or (bool(present) and all(seat.ready for seat in awaited))

    def count_down(self, seconds: float, racers: list[Seat], now: float) -> None:
        self._last_to_race, self.owes_a_race = max(seat.id for seat in racers), False
        self.due_at = max(now + seconds, self._allowed_at)
        saved_up = self.due_at - _RACES_IN_A_BURST * _SECONDS_A_RACE
        self._allowed_at = max(self._allowed_at, saved_up) + _SECONDS_A_RACE

    def reset(self) -> None:
        self.due_at = math.inf
