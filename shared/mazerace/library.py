"""What the command line does with files and grades, for programs."""

import warnings
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from mazerace.choices import choices_along
from mazerace.files import (
    MAX_FILE_BYTES,
    checked_format,
    format_for,
    read_maze,
    render,
    save_atomically,
)
from mazerace.maze import Maze, Position
from mazerace.tour import Tour, shortest_path


@dataclass(frozen=True)
class Grade:
    length: int | None
    """Steps on the shortest path, or None if there is none."""
    choices: int
    """Junctions on that path where a wrong way goes at least ten steps deep."""


def grade(maze: Maze) -> Grade:
    """How much a maze makes a racer think."""
    tour = Tour(maze)
    if tour.obstacle():
        return Grade(None, 0)
    path = tour.path()
    return Grade(len(path) - 1, len(choices_along(maze, tour, path)))


def read(
    path: str | PathLike[str],
    *,
    wall: str | None = None,
    start: Position | None = None,
    goal: Position | None = None,
) -> Maze:
    """Open a maze in any form that `mazerace solve` does. The keywords overrule the file.

    Raises MazeError for a file that holds no clear maze, and warns of anything that it guessed.
    """
    with Path(path).open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    guesses: list[str] = []
    maze = read_maze(data, wall=wall, start=start, goal=goal, tell=guesses.append)
    for guess in guesses:
        warnings.warn(guess, stacklevel=2)
    return maze


def write(
    maze: Maze, path: str | PathLike[str], *, format: str | None = None, solution: bool = False
) -> None:
    """Save a maze, in the form that the extension names unless `format` does."""
    form = format_for(Path(path), None if format is None else checked_format(format))
    save_atomically(Path(path), render(maze, form, shortest_path(maze) if solution else None))
