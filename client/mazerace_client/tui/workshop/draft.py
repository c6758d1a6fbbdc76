"""A maze being edited, with its history."""

from collections import deque
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from mazerace.grid import Position, Walls
from mazerace.maze import Maze
from mazerace.movement.steps_left import StepsLeft
from mazerace.pieces import MAX_CHECKPOINTS, Pieces
from mazerace.solver import Distances, distances, downhill

_UNDO_DEPTH = 200


class _Snapshot(NamedTuple):
    bits: bytes
    shape: tuple[int, ...]
    start: Position
    goal: Position
    pieces: Pieces
    maze_id: int


class Draft:
    """Edits pile up until `commit`, which makes them one step of undo."""

    def __init__(self, maze: Maze) -> None:
        self.walls: Walls = maze.walls.copy()
        self.start, self.goal, self.pieces = maze.start, maze.goal, maze.pieces
        self.maze_id = 0
        """Edits keep this id. Generating or opening a maze changes it, and undo restores it."""
        self._maze_ids = count(1)
        self._saved = self._committed = self._snapshot()
        self._past: deque[_Snapshot] = deque(maxlen=_UNDO_DEPTH)
        self._future: deque[_Snapshot] = deque()

    def maze(self) -> Maze:
        return Maze.of(self.walls, self.start, self.goal, self.pieces)

    @property
    def unsaved(self) -> bool:
        return self._committed != self._saved

    def mark_saved(self) -> None:
        self._saved = self._committed

    def replace(self, maze: Maze) -> None:
        self.walls, self.start, self.goal = maze.walls.copy(), maze.start, maze.goal
        self.pieces, self.maze_id = maze.pieces, next(self._maze_ids)

    def paint(self, tile: Position, wall: bool) -> None:
        if not self._is_occupied(tile):
            self.walls[tile] = wall

    def move_start(self, tile: Position) -> None:
        self.start = self._cleared(tile)

    def move_goal(self, tile: Position) -> None:
        self.goal = self._cleared(tile)

    def toggle_checkpoint(self, tile: Position) -> bool:
        """False if that would be one too many."""
        if self._is_occupied(tile):
            self._cleared(tile)
        elif len(self.pieces.checkpoints) < MAX_CHECKPOINTS:
            self._cleared(tile)
            self.pieces = replace(self.pieces, checkpoints=(*self.pieces.checkpoints, tile))
        else:
            return False
        return True

    def _is_occupied(self, tile: Position) -> bool:
        return tile in (self.start, self.goal) or self.pieces.without(tile) != self.pieces

    def _cleared(self, tile: Position) -> Position:
        self.walls[tile] = False
        self.pieces = self.pieces.without(tile)
        return tile

    def commit(self) -> None:
        if (snapshot := self._snapshot()) != self._committed:
            self._past.append(self._committed)
            self._committed = snapshot
            self._future.clear()

    def undo(self) -> bool:
        return self._step_through_history(self._past, self._future)

    def redo(self) -> bool:
        return self._step_through_history(self._future, self._past)

    def _step_through_history(self, ahead: deque[_Snapshot], behind: deque[_Snapshot]) -> bool:
        self.commit()
        if not ahead:
            return False
        behind.append(self._committed)
        self._restore(ahead.pop())
        return True

    def _snapshot(self) -> _Snapshot:
        bits = np.packbits(self.walls).tobytes()
        return _Snapshot(bits, self.walls.shape, self.start, self.goal, self.pieces, self.maze_id)

    def _restore(self, snapshot: _Snapshot) -> None:
        self._committed = snapshot
        bits, (height, width), self.start, self.goal, self.pieces, self.maze_id = snapshot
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
        if maze.pieces.has_pieces:
            steps_left = StepsLeft.of(maze)
            if obstacle := steps_left.obstacle():
                short = obstacle.removeprefix("there is ").removesuffix(" from start to goal")
                return cls(from_start, on_path, None, short)
            path = steps_left.path()[1:]
        elif from_start[maze.goal] < 0:
            return cls(from_start, on_path, None, "no path")
        else:  # Reuse these distances, since a second search of a large maze would be slow.
            path = list(downhill(from_start, maze.goal))
        for tile in path:
            on_path[tile] = True
        return cls(from_start, on_path, len(path))
