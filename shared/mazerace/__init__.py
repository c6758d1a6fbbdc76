"""Make mazes and solve them. The names exported here are the whole public library."""

from mazerace.generators import generate
from mazerace.maze import Maze, MazeError
from mazerace.solver import distances
from mazerace.tour import shortest_path

__all__ = ["Maze", "MazeError", "distances", "generate", "shortest_path"]
