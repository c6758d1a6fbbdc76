"""Another racer as drawn: walking to where the server last saw them, and on along their dash."""

import math
from collections import deque

from mazerace.grid import DIRECTION_OF, Direction, Position, neighbour
from mazerace.movement.rule import Movement

_LONGEST_WALK = 16


class Rival:
    def __init__(self, movement: Movement, position: Position, pace: float) -> None:
        self.reported = position
        """Where they are by now, as far as we know. The picture may be some tiles behind."""
        self._movement = movement
        self._pace = pace
        self._shown = position
        self._behind: deque[Position] = deque()
        """The tiles from the one shown to the one reported."""
        self._planned: deque[tuple[float, Position]] = deque()
        """The rest of their dash: when they will be on each tile."""
        self._due_at = -math.inf

    def report(self, position: Position, now: float, ahead: str = "") -> None:
        self._follow_plan(now)
        if not self._behind:
            self._due_at = max(self._due_at, now)
        planned = [tile for _, tile in self._planned]
        if position != self.reported and position in planned:
            self._behind += planned[: planned.index(position) + 1]
        elif (walk := self._short_walk(position)) is not None:
            self._behind += walk
        else:
            self._shown, self._behind = position, deque()
        self.reported, self._planned = position, deque()
        for count, letter in enumerate(ahead, 1):
            position = self._beyond(position, DIRECTION_OF[letter]) or position
            self._planned.append((now + count / self._pace, position))

    def shown(self, now: float) -> Position:
        self._follow_plan(now)
        while self._behind and now >= self._due_at:
            self._shown = self._behind.popleft()
            # Walk faster when further behind, to catch up after several ticks arrive at once.
            self._due_at += 1 / (self._pace * (1 + len(self._behind) / 4))
        return self._shown

    def _follow_plan(self, now: float) -> None:
        while self._planned and self._planned[0][0] <= now:
            at, self.reported = self._planned.popleft()
            if not self._behind:
                self._due_at = max(self._due_at, at)
            self._behind.append(self.reported)

    def _beyond(self, tile: Position, way: Direction) -> Position | None:
        """Only walls stop the picture: after a turn-back it may have to return through a gate."""
        onward = neighbour(tile, way)
        is_wall = self._movement.terrain.is_wall(onward)
        return None if is_wall else self._movement.twin_of.get(onward, onward)

    def _short_walk(self, target: Position) -> list[Position] | None:
        walks: dict[Position, list[Position]] = {self.reported: []}
        queue = deque(walks)
        while queue and target not in walks:
            tile = queue.popleft()
            for way in Direction:
                onward = self._beyond(tile, way)
                if onward and onward not in walks and len(walks[tile]) < _LONGEST_WALK:
                    walks[onward] = [*walks[tile], onward]
                    queue.append(onward)
        return walks.get(target)
