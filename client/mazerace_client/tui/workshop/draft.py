"""A maze being edited, with its history."""

from collections import deque
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mazerace.maze import Maze, Position, Walls
from mazerace.solver import Distances, distances, downhill

_UNDO_DEPTH = 200


class _Snapshot(NamedTuple):
    bits: bytes
    shape: tuple[int, ...]
    start: Position
    goal: Position
    sheet: int


class Draft:
    """Edits pile up until `commit`, which makes them one step of undo."""

    def __init__(self, maze: Maze) -> None:
        self.walls: Walls = maze.walls.copy()
        self.start, self.goal = maze.start, maze.goal
        self.sheet = 0
        """Which maze this is, however edited. A new or opened one gets another number."""
        self._sheets = count(1)
        self._saved = self._committed = self._snapshot()
        self._past: deque[_Snapshot] = deque(maxlen=_UNDO_DEPTH)
        self._future: deque[_Snapshot] = deque()

    def maze(self) -> Maze:
        return Maze(self.walls, self.start, self.goal)

    @property
    def unsaved(self) -> bool:
        return self._committed != self._saved

    def mark_saved(self) -> None:
        self._saved = self._committed

    def replace(self, maze: Maze) -> None:
        self.walls, self.start, self.goal = maze.walls.copy(), maze.start, maze.goal
        self.sheet = next(self._sheets)

    def paint(self, tile: Position, wall: bool) -> None:
        if tile not in (self.start, self.goal):
            self.walls[tile] = wall

    def move_start(self, tile: Position) -> None:
        self.walls[tile], self.start = False, tile

    def move_goal(self, tile: Position) -> None:
        self.walls[tile], self.goal = False, tile

    def commit(self) -> None:
        if (snapshot := self._snapshot()) != self._committed:
            self._past.append(self._committed)
            self._committed = snapshot
            self._future.clear()

    def undo(self) -> bool:
        return self._travel(self._past, self._future)

    def redo(self) -> bool:
        return self._travel(self._future, self._past)

    def _travel(self, ahead: deque[_Snapshot], behind: deque[_Snapshot]) -> bool:
        self.commit()
        if possible := bool(ahead):
            behind.append(self._committed)
            self._restore(ahead.pop())
        return possible

    def _snapshot(self) -> _Snapshot:
        bits = np.packbits(self.walls).tobytes()
        return _Snapshot(bits, self.walls.shape, self.start, self.goal, self.sheet)

    def _restore(self, snapshot: _Snapshot) -> None:
        bits, (height, width), self.start, self.goal, self.sheet = self._committed = snapshot
        tiles = np.unpackbits(np.frombuffer(bits, dtype=np.uint8), count=height * width)
        self.walls = tiles.astype(np.bool_).reshape(height, width)


@dataclass(frozen=True)
class Solution:
    from_start: Distances
    on_path: NDArray[np.bool_]
    length: int | None

    @classmethod
    def of(cls, maze: Maze) -> Self:
        from_start = distances(maze, maze.start)
        on_path = np.zeros(maze.walls.shape, dtype=np.bool_)
        for tile in downhill(from_start, maze.goal):
            on_path[tile] = True
        length = int(from_start[maze.goal])
        return cls(from_start, on_path, length if length >= 0 else None)
