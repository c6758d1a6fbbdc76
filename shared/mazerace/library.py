"""What the command line does with files and grades, for programs."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from mazerace import generators
from mazerace.choices import choices_along
from mazerace.files import (
    MAX_FILE_BYTES,
    checked_format,
    format_for,
    read_maze,
    render,
    save_atomically,
)
from mazerace.files.text.maze_object import maze_from
from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.movement.steps_left import StepsLeft, shortest_path
from mazerace.picture_recipe import names_a_picture, recipe_within
from mazerace.settings.groups import MazeSettings


@dataclass(frozen=True)
class Grade:
    length: int | None
    """Steps on the shortest path, or None if there is none."""
    choices: int
    """Junctions on that path where a wrong way goes at least ten steps deep."""


def generate(
    width: int, height: int, algorithm: Any = "kruskal", seed: int | None = None, **settings: Any
) -> Maze:
    """Make a maze. Sizes count tiles, border included; an even size is rounded up.

    The keywords are the maze options of `mazerace generate`, such as `difficulty="hard"` or
    `doors=2`. `shape` is a shape's name or the path of a picture, and a warning says if some of
    the picture was left out. Raises MazeError for bad arguments.
    """
    settings.update(width=width, height=height, algorithm=algorithm, seed=seed)
    if not names_a_picture(settings.get("shape")):
        return generators.generate(**settings)
    picture = Path(settings.pop("shape"))
    remarks: list[str] = []
    recipe = recipe_within(picture, MazeSettings(**settings), remarks.append)
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    return recipe.make()


def grade(maze: Maze) -> Grade:
    """How much a maze makes a racer think."""
    steps_left = StepsLeft.of(maze)
    if steps_left.obstacle():
        return Grade(None, 0)
    route = steps_left.route()
    return Grade(len(route), len(choices_along(steps_left, route)))


def from_json(maze_object: Mapping[str, object]) -> Maze:
    """The maze in a parsed JSON object, such as the `maze` of a `start` message."""
    return maze_from(maze_object)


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
    chosen = None if format is None else checked_format(format)
    form = format_for(Path(path), chosen, has_pieces=maze.pieces.changes_steps)
    save_atomically(Path(path), render(maze, form, shortest_path(maze) if solution else None))
