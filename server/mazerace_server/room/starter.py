"""When the next race may start."""

import math

from mazerace_server.room.seats import Seat

READY_WAIT = 60.0
"""How long a player who is ready waits for those who aren't."""

# Every race costs a maze and a write to disk. After a burst, a room gets one every few seconds.
_RACES_IN_A_BURST = 10
_SECONDS_A_RACE = 5.0


class Starter:
    def __init__(self) -> None:
        self.due_at = math.inf
        """When the countdown begins regardless or, during it, when it ends."""
        self._allowed_at = -math.inf

    def should_count_down(self, racers: list[Seat], now: float) -> bool:
        present = [seat for seat in racers if seat.connected]
        if not any(seat.ready and not seat.bot for seat in present):
            self.due_at = math.inf
        elif self.due_at == math.inf:
            self.due_at = now + READY_WAIT
        awaited = (seat for seat in racers if now < seat.awaited_until)
        return now >= self.due_at or (bool(present) and all(seat.ready for seat in awaited))

    def count_down(self, seconds: float, now: float) -> None:
        self.due_at = max(now + seconds, self._allowed_at)
        saved_up = self.due_at - _RACES_IN_A_BURST * _SECONDS_A_RACE
        self._allowed_at = max(self._allowed_at, saved_up) + _SECONDS_A_RACE

    def reset(self) -> None:
        self.due_at = math.inf
