"""A maze being edited, with its history."""

from collections import deque
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mazerace.maze import MAX_CHECKPOINTS, Maze, Position, Walls
from mazerace.solver import Distances, distances, downhill
from mazerace.tour import Tour

_UNDO_DEPTH = 200


class _Snapshot(NamedTuple):
    bits: bytes
    shape: tuple[int, ...]
    start: Position
    goal: Position
    checkpoints: tuple[Position, ...]
    sheet: int


class Draft:
    """Edits pile up until `commit`, which makes them one step of undo."""

    def __init__(self, maze: Maze) -> None:
        self.walls: Walls = maze.walls.copy()
        self.start, self.goal, self.checkpoints = maze.start, maze.goal, tuple(maze.checkpoints)
        self.sheet = 0
        """Which maze this is, however edited. A new or opened one gets another number."""
        self._sheets = count(1)
        self._saved = self._committed = self._snapshot()
        self._past: deque[_Snapshot] = deque(maxlen=_UNDO_DEPTH)
        self._future: deque[_Snapshot] = deque()

    def maze(self) -> Maze:
        return Maze(self.walls, self.start, self.goal, self.checkpoints)

    @property
    def unsaved(self) -> bool:
        return self._committed != self._saved

    def mark_saved(self) -> None:
        self._saved = self._committed

    def replace(self, maze: Maze) -> None:
        self.walls, self.start, self.goal = maze.walls.copy(), maze.start, maze.goal
        self.checkpoints, self.sheet = tuple(maze.checkpoints), next(self._sheets)

    def paint(self, tile: Position, wall: bool) -> None:
        if tile not in (self.start, self.goal, *self.checkpoints):
            self.walls[tile] = wall

    def move_start(self, tile: Position) -> None:
        self.start = self._cleared(tile)

    def move_goal(self, tile: Position) -> None:
        self.goal = self._cleared(tile)

    def toggle_checkpoint(self, tile: Position) -> bool:
        """False if that would be one too many."""
        if tile in (self.start, self.goal, *self.checkpoints):
            self._cleared(tile)
        elif len(self.checkpoints) < MAX_CHECKPOINTS:
            self.checkpoints = (*self.checkpoints, self._cleared(tile))
        else:
            return False
        return True

    def _cleared(self, tile: Position) -> Position:
        self.walls[tile] = False
        self.checkpoints = tuple(other for other in self.checkpoints if other != tile)
        return tile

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
        return _Snapshot(
            bits, self.walls.shape, self.start, self.goal, self.checkpoints, self.sheet
        )

    def _restore(self, snapshot: _Snapshot) -> None:
        self._committed = snapshot
        bits, (height, width), self.start, self.goal, self.checkpoints, self.sheet = snapshot
        tiles = np.unpackbits(np.frombuffer(bits, dtype=np.uint8), count=height * width)
        self.walls = tiles.astype(np.bool_).reshape(height, width)


@dataclass(frozen=True)
class Solution:
    from_start: Distances
    on_path: NDArray[np.bool_]
    length: int | None
    obstacle: str = ""

    @classmethod
    def of(cls, maze: Maze) -> Self:
        from_start = distances(maze, maze.start)
        on_path = np.zeros(maze.walls.shape, dtype=np.bool_)
        if from_start[maze.goal] < 0:
            return cls(from_start, on_path, None, "no path")
        for row, col in maze.checkpoints:
            if from_start[row, col] < 0:
                return cls(from_start, on_path, None, f"no path to ◆ {row},{col}")
        # Without checkpoints, the wave that we have is enough.
        path = Tour(maze).path()[1:] if maze.checkpoints else list(downhill(from_start, maze.goal))
        for tile in path:
            on_path[tile] = True
        return cls(from_start, on_path, len(path))
