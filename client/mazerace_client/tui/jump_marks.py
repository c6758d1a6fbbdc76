"""Marking both ends of a jump through a portal, long enough for the eye to follow it."""

import math

from rich.segment import Segment

from mazerace.grid import Position
from mazerace_client.tui import piece_looks
from mazerace_client.tui.maze_look import MazeLook

_SECONDS = 1.2
_COLOUR = "color(141)"


class JumpMarks:
    def __init__(self, look: MazeLook) -> None:
        self._look = look
        self._last_seen: Position | None = None
        self._marks: dict[Position, Segment] = {}
        self._until = -math.inf

    def sprites(self, position: Position, now: float) -> dict[Position, Segment]:
        """Call on every frame, with the position of the racer whom the view follows."""
        look = self._look
        # The only way to come to stand on a portal is through its twin.
        if position != self._last_seen and (entered := look.movement.twin_of.get(position)):
            self._until, self._marks = now + _SECONDS, {}
            for end in (entered, position):
                self._marks |= look.walls_lit_around(end, _COLOUR)
                self._marks[end] = piece_looks.emphasised(look.landmarks[end])
        self._last_seen = position
        return dict(self._marks) if now < self._until else {}
