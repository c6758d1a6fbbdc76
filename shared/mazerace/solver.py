"""The wave (Lee) solver: number the tiles by distance, then walk downhill."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mazerace.grid import Position, floor_tile
from mazerace.maze import Maze
from mazerace.tree_distances import tree_distances

Distances = NDArray[np.int32]

UNREACHABLE = -1

# A round of numpy calls costs about as much as this many tiles in plain Python.
_WIDE_FRONT = 48
# In a smaller maze, the wave takes less time than setting up `tree_distances`.
_FEWEST_TILES_FOR_TREE = 50_000


def distances(maze: Maze, origin: Position) -> Distances:
    """Steps from `origin` to every tile; negative for walls and tiles out of reach."""
    row, col = floor_tile(maze.walls, origin, "origin")
    is_large = maze.walls.size >= _FEWEST_TILES_FOR_TREE
    if is_large and (steps := tree_distances(maze.walls, (row, col))) is not None:
        return steps
    wave = _Wave(maze)
    front = [(row + 1) * wave.stride + col + 1]
    wave.steps[front] = 0
    wave.unreached[front] = False
    while front:
        front = wave.spread_wide(front) if len(front) >= _WIDE_FRONT else wave.spread_narrow(front)
    return wave.steps.reshape(-1, wave.stride)[1:-1, 1:-1].copy()


def downhill(field: Distances, position: Position) -> Iterator[Position]:
    """The tiles after `position` on a shortest path to the wave's origin."""
    height, width = field.shape
    row, col = position
    for remaining in reversed(range(field.item(row, col))):
        for r, c in ((row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col)):
            if 0 <= r < height and 0 <= c < width and field.item(r, c) == remaining:
                row, col = r, c
                break
        yield row, col


class _Wave:
    """A wave over the flattened grid. A rim of wall around it saves every bounds check."""

    def __init__(self, maze: Maze) -> None:
        self.stride = maze.width + 2
        # Plain Python indexes a bytearray fastest; numpy sees the same memory.
        self._unreached_bytes = bytearray(np.pad(~maze.walls, 1).tobytes())
        self.unreached = np.frombuffer(self._unreached_bytes, dtype=np.bool_)
        self.steps = np.full(self.unreached.size, UNREACHABLE, dtype=np.int32)
        self._distance = 0

    def spread_narrow(self, front: list[int]) -> list[int]:
        """Advance tile by tile until the front is wide or gone, and return it."""
        unreached, steps = self._unreached_bytes, self.steps.data
        stride, distance = self.stride, self._distance
        while 0 < len(front) < _WIDE_FRONT:
            reached = []
            for tile in front:
                steps[tile] = distance
                # Written out four times: an inner loop here costs a third more.
                if unreached[beside := tile + 1]:
                    unreached[beside] = 0
                    reached.append(beside)
                if unreached[beside := tile - 1]:
                    unreached[beside] = 0
                    reached.append(beside)
                if unreached[beside := tile + stride]:
                    unreached[beside] = 0
                    reached.append(beside)
                if unreached[beside := tile - stride]:
                    unreached[beside] = 0
                    reached.append(beside)
            front = reached
            distance += 1
        self._distance = distance
        return front

    def spread_wide(self, tiles: list[int]) -> list[int]:
        """Advance the whole front at once until it is narrow again, and return it."""
        front = np.array(tiles, dtype=np.intp)
        unreached, offsets = self.unreached, (1, -1, self.stride, -self.stride)
        while front.size >= _WIDE_FRONT // 2:
            self.steps[front] = self._distance
            reached = []
            # One direction at a time, so that no tile is reached twice.
            for offset in offsets:
                beside = front + offset
                beside = beside[unreached[beside]]
                unreached[beside] = False
                reached.append(beside)
            front = np.concatenate(reached)
            self._distance += 1
        narrow: list[int] = front.tolist()
        return narrow
