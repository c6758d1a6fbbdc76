"""What a client knows of the maze: all of it or, in fog, what it has been shown."""

import numpy as np

from mazerace.grid import Position
from mazerace.maze import Maze, walls_of
from mazerace.wire.to_client import Layout


class KnownMaze:
    def __init__(self, layout: Layout) -> None:
        """Raises MazeError if the server sent an invalid maze."""
        is_clear = layout.rows is not None
        shape = layout.height, layout.width
        self.walls = walls_of(layout.rows) if layout.rows else np.zeros(shape, dtype=np.bool_)
        self.known = np.full(self.walls.shape, is_clear)
        checked = Maze.of(self.walls, layout.start, layout.goal, layout)
        self.start, self.goal, self.pieces = checked.start, checked.goal, checked.pieces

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
