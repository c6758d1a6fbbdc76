"""Make mazes and solve them. The names exported here are the whole public library."""

from mazerace.grid import MazeError
from mazerace.library import from_json, generate, grade, read, write
from mazerace.maze import Maze
from mazerace.movement.steps_left import shortest_path, shortest_route
from mazerace.pieces import Door, Gate
from mazerace.reach import distances

__all__ = [
    "Door", "Gate", "Maze", "MazeError", "distances", "from_json", "generate", "grade", "read",
    "shortest_path", "shortest_route", "write",
]  # fmt: skip
