"""A racer's own time in fog: the race's clock, minus their waits for the network.

A step that needs a tile just revealed can't come sooner than a round trip after the step that
revealed it. Sending tiles early would tell a modified client what is round the corner, so the
racer has to wait, and the wait is taken off their time.
"""

from collections import deque

from mazerace.grid import Position, neighbours
from mazerace.racing.rules import MAX_LAG_CREDIT_MS, time_at_pace_ms

# A little more than the measured round trip, which is a median and leaves no time to answer.
_ROUND_TRIP_MARGIN = 1.05


class FogClock:
    def __init__(self, pace: float, width: int, most_credit_ms: int) -> None:
        self._most_credit_ms = most_credit_ms
        self._width = width
        self._step_ms = time_at_pace_ms(1, pace)
        self._last_step_own_ms = 0
        self._credit_ms = 0
        self._earliest_ms = 0
        """The earliest own time for the next step, at full pace since the last wait."""
        self._recent_reveals: deque[tuple[int, list[int]]] = deque()
        """For each batch of tiles just revealed, when a step that uses them could first arrive."""

    def read(self, now_ms: int) -> int:
        """The time of something that isn't a step. No later step will be timed before it."""
        own_ms = now_ms - self._credit_ms
        self._earliest_ms = max(self._earliest_ms, own_ms)
        return own_ms

    def time_of_step(self, origin: Position, now_ms: int) -> int:
        """If a tile beside `origin` was just revealed, count one step and any thought after it."""
        own_ms = now_ms - self._credit_ms
        for known_at_ms, tiles in reversed(self._recent_reveals):
            if any(row * self._width + col in tiles for row, col in neighbours(origin)):
                thought_ms = max(0, now_ms - known_at_ms)
                own_ms = min(own_ms, self._last_step_own_ms + self._step_ms + thought_ms)
                break
        # A client that hurries after a wait has made that time up, and doesn't get it twice.
        own_ms = max(
            own_ms, self._earliest_ms, self._last_step_own_ms, now_ms - self._most_credit_ms
        )
        return min(own_ms, now_ms)

    def stepped(self, own_ms: int, now_ms: int, new_tiles: list[int], round_trip_ms: int) -> None:
        has_waited = now_ms - own_ms > self._credit_ms
        self._earliest_ms = (
            own_ms if has_waited else min(self._earliest_ms, own_ms)
        ) + self._step_ms
        self._last_step_own_ms, self._credit_ms = own_ms, now_ms - own_ms
        while self._recent_reveals and self._recent_reveals[0][0] <= now_ms:
            self._recent_reveals.popleft()
        if new_tiles and round_trip_ms > self._step_ms:
            known_at_ms = now_ms + round(_ROUND_TRIP_MARGIN * min(round_trip_ms, MAX_LAG_CREDIT_MS))
            self._recent_reveals.append((known_at_ms, new_tiles))
