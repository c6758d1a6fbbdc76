"""Telling presses from key repeat, which a terminal reports just the same.

A held key sends one event, pauses, and then sends a quick stream. The first event of that
stream looks like a second press until the next one follows, so it is kept back for a moment.
"""

import math
from typing import NamedTuple

from mazerace.grid import Direction

STREAM_GAP = 0.1
"""By default, every system repeats a key faster than this. Nobody presses one so fast."""
_PAUSE = (0.2, 0.75)


class Press(NamedTuple):
    direction: Direction
    held: bool = False


class Keyboard:
    def __init__(self, *, one_step: bool) -> None:
        self.held_back: Direction | None = None
        """An event that was kept back. Call `settle` STREAM_GAP after it."""
        self._one_step = one_step
        self._last: Direction | None = None
        self._last_at = -math.inf
        self._after_pause = False

    def event(self, direction: Direction, now: float) -> list[Press]:
        gap = now - self._last_at if direction is self._last else math.inf
        self._last, self._last_at = direction, now
        if gap < STREAM_GAP:
            self.held_back = None
            # Quick events with no pause before them are typed ahead or pasted, and each is a step.
            return [Press(direction, held=self._after_pause or not self._one_step)]
        earlier = self.settle()
        self._after_pause = _PAUSE[0] <= gap <= _PAUSE[1]
        # Mistaking a repeat for a press matters only when a press runs down a whole corridor.
        if self._after_pause and not self._one_step:
            self.held_back = direction
            return earlier
        return [*earlier, Press(direction)]

    def settle(self) -> list[Press]:
        """No stream followed, so the event that was kept back was a press."""
        direction, self.held_back = self.held_back, None
        return [Press(direction)] if direction else []
