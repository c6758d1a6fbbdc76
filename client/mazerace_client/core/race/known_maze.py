"""What a client knows of the maze: all of it or, in fog, what it has been shown."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from mazerace.maze import Maze, MazeError, Position
from mazerace.wire.to_client import Layout


class KnownMaze:
    def __init__(
        self,
        height: int,
        width: int,
        start: Position,
        goal: Position,
        checkpoints: Sequence[Position] = (),
    ) -> None:
        self.start, self.goal, self.checkpoints = start, goal, checkpoints
        self.walls = np.zeros((height, width), dtype=np.bool_)
        self.known = np.zeros((height, width), dtype=np.bool_)
        if not all(map(self.holds, (start, goal, *checkpoints))):
            raise MazeError("The maze's ends are off its grid.")

    @classmethod
    def of(cls, maze: Maze) -> Self:
        known = cls(maze.height, maze.width, maze.start, maze.goal, maze.checkpoints)
        known.walls[:], known.known[:] = maze.walls, True
        return known

    @classmethod
    def from_layout(cls, layout: Layout) -> Self:
        if layout.rows is None:
            return cls(layout.height, layout.width, layout.start, layout.goal, layout.checkpoints)
        return cls.of(Maze.from_rows(layout.rows, layout.start, layout.goal, layout.checkpoints))

    def holds(self, position: Position) -> bool:
        height, width = self.walls.shape
        return bool(0 <= position[0] < height and 0 <= position[1] < width)

    def is_wall(self, position: Position) -> bool:
        """A tile still in fog is taken for floor."""
        return not self.holds(position) or self.walls.item(position)

    def is_known(self, position: Position) -> bool:
        return not self.holds(position) or self.known.item(position)

    def learn(self, position: Position, is_wall: bool) -> None:
        if self.holds(position):
            self.walls[position], self.known[position] = is_wall, True
