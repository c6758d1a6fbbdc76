"""A maze made ready to race: solvable, with a tour that answers everything."""

import contextlib
import hashlib
from dataclasses import dataclass
from datetime import date
from typing import Self

from mazerace.choices import choices_along
from mazerace.generators.checkpoints import with_checkpoints
from mazerace.generators.dice import Dice
from mazerace.maze import Maze, MazeError, Position
from mazerace.racing.run import route_of
from mazerace.racing.settings import Settings
from mazerace.tour import Tour

MIN_ROUTE = 4
_TRIES = 40


class _NoPath(MazeError):
    pass


@dataclass(frozen=True, eq=False)
class Course:
    maze: Maze
    tour: Tour
    route: str
    """A shortest way to finish, in letters."""
    choices: int
    """Along that route."""
    day: date | None = None
    """The UTC date, if this is a daily maze."""

    @classmethod
    def on(cls, maze: Maze, day: date | None = None) -> Self:
        tour = Tour(maze)
        if obstacle := tour.obstacle():
            raise _NoPath(f"That maze can't be raced: {obstacle}.")
        path = tour.path()
        course = cls(maze, tour, route_of(path), len(choices_along(maze, tour, path)), day)
        if course.shortest < MIN_ROUTE:
            raise MazeError(
                f"That maze can't be raced: its goal is less than {MIN_ROUTE} steps from its start."
            )
        return course

    @property
    def shortest(self) -> int:
        return len(self.route)

    def path(self) -> list[Position]:
        return self.tour.path()


def generate_course(settings: Settings, seed: int) -> Course:
    """The maze of this seed or, where chance has cut the goal off, of a seed derived from it."""
    for _ in range(_TRIES):
        with contextlib.suppress(_NoPath):
            return Course.on(settings.recipe(seed).make())
        seed = seed_from(f"retry {seed}")
    advice = "lower the density" if settings.algorithm == "scatter" else "raise the share"
    raise MazeError(f"These settings hardly ever leave a path from start to goal: {advice}.")


def course_on_own_maze(maze: Maze, checkpoints: int) -> Course:
    """A maze without checkpoints gets those asked for, in the same places every time."""
    if checkpoints and not maze.checkpoints:
        maze = with_checkpoints(maze, checkpoints, Dice(seed_from(maze.fingerprint())))
    return Course.on(maze)


def seed_from(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:16])
