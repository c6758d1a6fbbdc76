"""The shortest way to the goal through every checkpoint, from any point in a race.

One wave from each checkpoint, and a table over the sets of them that are still to be touched
(Held and Karp's), make every question a look-up. With no checkpoints it is the goal's wave alone.
"""

import operator
from collections.abc import Iterable, Iterator
from itertools import accumulate

from mazerace.maze import Maze, Position
from mazerace.solver import Distances, distances, downhill

Taken = int
"""The checkpoints touched so far, as bits by their index."""


class Tour:
    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self._to_goal = distances(maze, maze.goal)
        self._waves = [distances(maze, checkpoint) for checkpoint in maze.checkpoints]
        self.bit_at = {tile: 1 << index for index, tile in enumerate(maze.checkpoints)}
        self.all_taken: Taken = (1 << len(maze.checkpoints)) - 1
        self._onward: dict[tuple[int, Taken], int] = {}
        """Steps left from a checkpoint, by its index and what has been taken by then."""
        for taken in reversed(range(self.all_taken + 1)):
            for index, checkpoint in enumerate(maze.checkpoints):
                self._onward[index, taken] = self.steps_left(checkpoint, taken)

    def obstacle(self) -> str | None:
        """Why there is no tour, as the end of a sentence. Other answers mean nothing then."""
        start = self._maze.start
        if self._to_goal[start] < 0:
            return "there is no path from start to goal"
        for (row, col), wave in zip(self._maze.checkpoints, self._waves, strict=True):
            if wave[start] < 0:
                return f"there is no path to the checkpoint at {row},{col}"
        return None

    def steps_left(self, position: Position, taken: Taken = 0) -> int:
        return self._next_leg(position, taken)[0]

    def taken_along(self, trail: Iterable[Position]) -> Iterator[Taken]:
        return accumulate((self.bit_at.get(tile, 0) for tile in trail), operator.or_)

    def path(self) -> list[Position]:
        return [self._maze.start, *self.ahead(self._maze.start)]

    def ahead(self, position: Position, taken: Taken = 0) -> Iterator[Position]:
        """The tiles after `position` on a shortest way to the finish."""
        while taken != self.all_taken:
            for tile in downhill(self._next_leg(position, taken)[1], position):
                taken |= self.bit_at.get(position := tile, 0)
                yield tile
        yield from downhill(self._to_goal, position)

    def _next_leg(self, position: Position, taken: Taken) -> tuple[int, Distances]:
        """The steps left in all, and the wave to go down first."""
        if taken == self.all_taken:
            return self._to_goal.item(position), self._to_goal
        steps, index = min(
            (wave.item(position) + self._onward[index, taken | 1 << index], index)
            for index, wave in enumerate(self._waves)
            if not taken >> index & 1
        )
        return steps, self._waves[index]


def indexes_in(taken: Taken) -> tuple[int, ...]:
    return tuple(index for index in range(taken.bit_length()) if taken >> index & 1)


def shortest_path(maze: Maze) -> list[Position] | None:
    """Positions from start to goal, both included, through any checkpoints; or None."""
    tour = Tour(maze)
    return None if tour.obstacle() else tour.path()
