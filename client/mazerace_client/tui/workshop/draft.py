"""A maze being edited, with its history."""

from collections import deque
from itertools import count
from typing import NamedTuple

import numpy as np

from mazerace.grid import MazeError, Position, Walls
from mazerace.maze import Maze
from mazerace.pieces import Pieces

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

    def is_wall(self, position: Position) -> bool:
        (row, col), (height, width) = position, self.walls.shape
        return not (0 <= row < height and 0 <= col < width) or self.walls.item(position)

    def is_border(self, tile: Position) -> bool:
        """Whether it is part of the wall round the maze, which only `toggle_wall` opens."""
        (row, col), (height, width) = tile, self.walls.shape
        return self.is_wall(tile) and (row in (0, height - 1) or col in (0, width - 1))

    def refuse_border(self, tile: Position) -> None:
        if self.is_border(tile):
            raise MazeError("That is the border. Space opens it.")

    def paint(self, tile: Position, wall: bool) -> None:
        if not self.is_border(tile):
            self._set_wall(tile, wall)

    def toggle_wall(self, tile: Position) -> None:
        self._set_wall(tile, not self.is_wall(tile))

    def _set_wall(self, tile: Position, wall: bool) -> None:
        """A wall takes the place of ice, to make a rock, but of nothing else."""
        if wall and tile in self.pieces.ice:
            self.erase(tile)
        if not self.is_occupied(tile):
            self.walls[tile] = wall

    def move_start(self, tile: Position) -> None:
        self.start = self._cleared(tile)

    def move_goal(self, tile: Position) -> None:
        self.goal = self._cleared(tile)

    def add(self, pieces: Pieces) -> None:
        """They take the place of any wall or piece on their tiles."""
        for tile in pieces.piece_tiles():
            self._cleared(tile)
        kept, added = self.pieces.piece_fields(), pieces.piece_fields()
        self.pieces = Pieces(**{kind: kept[kind] + added[kind] for kind in kept})

    def erase(self, tile: Position) -> None:
        """A door goes with its key, and a portal with its twin."""
        self.pieces = self.pieces.without(tile)

    def is_occupied(self, tile: Position) -> bool:
        return tile in (self.start, self.goal) or tile in self.pieces.piece_tiles()

    def _cleared(self, tile: Position) -> Position:
        self.walls[tile] = False
        self.erase(tile)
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
