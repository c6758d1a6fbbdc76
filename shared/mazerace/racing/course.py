"""A maze made ready to race: solvable, with one wave from the goal that answers everything."""

import contextlib
import hashlib
from dataclasses import dataclass
from datetime import date
from typing import Self

from mazerace.generators import Recipe
from mazerace.maze import Maze, MazeError, Position
from mazerace.racing.run import route_of
from mazerace.racing.settings import Settings
from mazerace.solver import Distances, distances, downhill

MIN_ROUTE = 4
_TRIES = 40

DAILY = Settings(width=39, height=21, algorithm="wilson", loops=0.1, pace=15, hints=3, daily=True)
"""Changing these, or `daily_seed`, would change the maze of every past day."""


class _NoPath(MazeError):
    pass


@dataclass(frozen=True, eq=False)
class Course:
    maze: Maze
    to_goal: Distances
    route: str
    """A shortest path, in letters."""
    day: date | None = None
    """The UTC date, if this is a daily maze."""

    @classmethod
    def on(cls, maze: Maze, day: date | None = None) -> Self:
        to_goal = distances(maze, maze.goal)
        course = cls(maze, to_goal, route_of([maze.start, *downhill(to_goal, maze.start)]), day)
        if course.shortest < 0:
            raise _NoPath("That maze can't be raced: there is no path from start to goal.")
        if course.shortest < MIN_ROUTE:
            raise MazeError(
                f"That maze can't be raced: its goal is less than {MIN_ROUTE} steps from its start."
            )
        return course

    @property
    def shortest(self) -> int:
        return self.steps_left(self.maze.start)

    def steps_left(self, position: Position) -> int:
        return int(self.to_goal[position])

    def path(self) -> list[Position]:
        return [self.maze.start, *downhill(self.to_goal, self.maze.start)]


def generate_course(settings: Settings, seed: int) -> Course:
    """The maze of this seed or, where chance has cut the goal off, of a seed derived from it."""
    for _ in range(_TRIES):
        with contextlib.suppress(_NoPath):
            return Course.on(_recipe(settings, seed).make())
        seed = _hashed(f"retry {seed}")
    advice = "lower the density" if settings.algorithm == "scatter" else "raise the share"
    raise MazeError(f"These settings hardly ever leave a path from start to goal: {advice}.")


def daily_course(day: date) -> Course:
    return Course.on(_recipe(DAILY, daily_seed(day)).make(), day)


def daily_seed(day: date) -> int:
    return _hashed(f"mazerace daily {day.isoformat()}")


def _recipe(s: Settings, seed: int) -> Recipe:
    return Recipe(s.width, s.height, s.algorithm, seed, s.loops, s.density, s.share)


def _hashed(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:16])
