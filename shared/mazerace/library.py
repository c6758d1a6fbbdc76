"""What the command line does with files and grades, for programs."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import msgspec

from mazerace.choices import choices_along
from mazerace.files import (
    MAX_FILE_BYTES,
    checked_format,
    format_for,
    read_maze,
    render,
    save_atomically,
)
from mazerace.grid import MazeError, Position
from mazerace.maze import Maze
from mazerace.maze_data import MazeObject
from mazerace.movement.steps_left import StepsLeft, shortest_path


@dataclass(frozen=True)
class Grade:
    length: int | None
    """Steps on the shortest path, or None if there is none."""
    choices: int
    """Junctions on that path where a wrong way goes at least ten steps deep."""


def grade(maze: Maze) -> Grade:
    """How much a maze makes a racer think."""
    steps_left = StepsLeft.of(maze)
    if steps_left.obstacle():
        return Grade(None, 0)
    route = steps_left.route()
    return Grade(len(route), len(choices_along(steps_left, route)))


def from_json(maze_object: Mapping[str, object]) -> Maze:
    """The maze in a parsed JSON object, such as the `maze` of a `start` message."""
    try:
        return msgspec.convert(maze_object, MazeObject).to_maze()
    except msgspec.ValidationError as error:
        raise MazeError(f"That is not a maze: {error}.") from None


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
