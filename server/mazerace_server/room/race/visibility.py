"""In fog: which tiles each racer has in sight, and which they have ever seen."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.racing.sight import Sight

_NEVER = 0


class Visibility:
    """A racer's looks are numbered, and each tile keeps the number of the last that saw it.

    The longest race at the top pace has 54,000 steps, so 16 bits are enough.
    """

    def __init__(self, maze: Maze, radius: int, racers: Iterable[int]) -> None:
        self._sight = Sight(maze, radius)
        self._width = maze.width
        self._looks = dict.fromkeys(racers, 1)
        self._table = np.zeros((len(self._looks), maze.walls.size), dtype=np.uint16)
        self._table[:, self._sight.of(maze.start)] = 1
        self.seen_by = dict(zip(self._looks, self._table, strict=True))
        """For each racer, by tile number: zero if they have never seen it."""

    def look(self, who: int, eye: Position) -> list[int]:
        """Returns the numbers of the tiles that are new to the racer."""
        sight, seen = self._sight.of(eye), self.seen_by[who]
        new_tiles = sight.compress(seen.take(sight) == _NEVER)
        self._looks[who] = look = self._looks[who] + 1
        seen[sight] = look
        return sorted(set(new_tiles.tolist()))

    def uncovered(self) -> NDArray[np.bool_]:
        """What any racer has seen."""
        return np.asarray(self._table.any(axis=0))

    def in_sight(self, positions: Iterable[Position]) -> list[int]:
        """For each racer in turn, a bit for each of these tiles that they now see."""
        tiles = [row * self._width + col for row, col in positions]
        looks = np.array(list(self._looks.values()), dtype=np.uint16)[:, np.newaxis]
        bits = np.left_shift(np.uint64(1), np.arange(len(tiles), dtype=np.uint64))
        masks: list[int] = ((self._table.take(tiles, axis=1) == looks) @ bits).tolist()
        return masks
