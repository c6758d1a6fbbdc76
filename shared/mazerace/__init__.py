"""Make mazes and solve them. The names exported here are the whole public library."""

from mazerace.generators import generate
from mazerace.library import grade, read, write
from mazerace.maze import Maze, MazeError
from mazerace.solver import distances
from mazerace.tour import shortest_path

__all__ = ["Maze", "MazeError", "distances", "generate", "grade", "read", "shortest_path", "write"]
