"""Another racer as drawn: walking, a tile at a time, to where the server last saw them."""

import math
from collections import deque

from mazerace.grid import Position
from mazerace.movement.rule import Movement, State

_LONGEST_WALK = 8
# The server has checked the rival's steps, so any door on their way was open to them.
_EVERYTHING = -1


class Rival:
    def __init__(self, movement: Movement, position: Position, pace: float) -> None:
        self.reported = position
        self._movement = movement
        self._pace = pace
        self._shown = position
        self._ahead: deque[Position] = deque()
        self._due_at = -math.inf

    def report(self, position: Position, now: float) -> None:
        if not self._ahead:
            self._due_at = max(self._due_at, now)
        walk = _short_walk(self._movement, self.reported, position)
        if walk is None or len(self._ahead) + len(walk) > _LONGEST_WALK:
            self._shown = position
            self._ahead.clear()
        else:
            self._ahead += walk
        self.reported = position

    def shown(self, now: float) -> Position:
        while self._ahead and now >= self._due_at:
            self._shown = self._ahead.popleft()
            # Walk faster when further behind, to catch up after several ticks arrive at once.
            self._due_at += 1 / (self._pace * (1 + len(self._ahead) / 4))
        return self._shown


def _short_walk(movement: Movement, origin: Position, target: Position) -> list[Position] | None:
    walks: dict[Position, list[Position]] = {origin: []}
    queue = deque([origin])
    while queue and target not in walks:
        tile = queue.popleft()
        for onward, *_ in movement.ways(State(tile, _EVERYTHING)).values():
            if onward not in walks and len(walks[tile]) < _LONGEST_WALK:
                walks[onward] = [*walks[tile], onward]
                queue.append(onward)
    return walks.get(target)
