"""The built-in bots' brain: depth first, reading a little way down each branch, with no solver."""

import math
from itertools import pairwise, permutations
from random import Random

from mazerace.bots.brain import View
from mazerace.bots.levels import Level
from mazerace.grid import Direction, Position, apart, direction_to, neighbours

_FOUND = -1000


class Explorer:
    first_pauses = 3
    """How many junctions' worth of thought its first look takes."""

    def __init__(self, level: Level, random: Random) -> None:
        self.pauses = 0
        """How many junctions' worth of thought the last step took."""
        self._level = level
        self._random = random
        self._way_back: list[Position] = []
        self._visited: set[Position] = set()
        self._targets: list[Position] = []
        """What it is looking for. It steers by the first, and takes any that it happens to see."""
        self._targets_left = -1

    def choose(self, view: View) -> Direction:
        here = view.position
        if self._way_back[-1:] != [here] or len(view.targets) != self._targets_left:
            self._set_out(view)
        ways = self._unvisited(view, here)
        if not ways and len(self._way_back) == 1:
            self._set_out(view)
            ways = self._unvisited(view, here)
        self.pauses = int(len(ways) > 1)
        onward = self._best_of(view, ways) if self.pauses else ways[0] if ways else None
        if onward is None:
            self._way_back.pop()
        else:
            self._way_back.append(onward)
            self._visited.add(onward)
        return direction_to(here, self._way_back[-1])

    def _set_out(self, view: View) -> None:
        here, left = view.position, sorted(view.targets)
        self._way_back, self._visited, self._targets_left = [here], {here}, len(left)
        if self._level.plans_ahead:
            tours = ([here, *order, view.goal] for order in permutations(left))
            left = min(tours, key=lambda tour: sum(apart(*leg) for leg in pairwise(tour)))[1:-1]
        else:
            left.sort(key=lambda target: apart(here, target))
        self._targets = left or [view.goal]

    def _best_of(self, view: View, ways: list[Position]) -> Position | None:
        """None to turn back, if every way is seen to end."""
        # Attention comes and goes, so even a good bot sometimes misreads a short dead end.
        tiles = round(self._level.foresight * self._random.uniform(0.4, 1.6))
        promise = {way: self._promise(view, way, tiles) for way in ways}
        self._visited.update(way for way in ways if promise[way] == math.inf)
        whim = self._level.whim
        best = min(ways, key=lambda way: promise[way] + self._random.uniform(0, whim))
        return None if promise[best] == math.inf and len(self._way_back) > 1 else best

    def _promise(self, view: View, way: Position, tiles: int) -> float:
        """How near the target a look at so many tiles leads; infinite if the way is seen to end."""
        seen, queue, unread = {way}, [way], []
        visited, is_wall = self._visited, view.is_wall
        for count, tile in enumerate(queue):
            if tile in self._targets:
                return _FOUND + count * self._level.whim
            if count >= tiles or is_wall(*tile) is None:
                unread.append(tile)
                continue
            for onward in neighbours(tile):
                if not (onward in seen or onward in visited or is_wall(*onward)):
                    seen.add(onward)
                    queue.append(onward)
        return min((apart(tile, self._targets[0]) for tile in unread), default=math.inf)

    def _unvisited(self, view: View, tile: Position) -> list[Position]:
        return [it for it in neighbours(tile) if not (it in self._visited or view.is_wall(*it))]
