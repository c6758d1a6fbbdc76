"""A maze made ready to race: it can be finished, and its shortest route is known."""

import contextlib
import hashlib
import secrets
from dataclasses import dataclass
from datetime import date
from typing import Self

from mazerace.campaign.stages import stage_maze
from mazerace.choices import choices_along
from mazerace.generators.placing import DoesNotFit, with_pieces
from mazerace.generators.recipe import Recipe
from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import MazeError
from mazerace.maze import Maze
from mazerace.movement.rule import Movement
from mazerace.movement.steps_left import StepsLeft
from mazerace.settings.grouped import DailyMaze, Generated, MazeSource, OwnMaze, StageMaze
from mazerace.settings.groups import MazeSettings

MIN_ROUTE = 4
_TRIES = 40
_TRIES_WITH_PIECES = 3
_SEED_BITS = 128
_ADVICE = {"scatter": "lower the density", "rows": "raise the share"}


class _NoPath(MazeError):
    """There is none, or none long enough to race."""


@dataclass(frozen=True, eq=False)
class Course:
    maze: Maze
    movement: Movement
    steps_left: StepsLeft
    route: str
    """A shortest way to finish, in letters."""
    choices: int
    """How many real choices lie along that route."""
    day: date | None = None
    """The UTC date, if this is a daily maze."""

    @classmethod
    def on(cls, maze: Maze, day: date | None = None) -> Self:
        steps_left = StepsLeft.of(maze)
        if obstacle := steps_left.obstacle():
            raise _NoPath(f"That maze can't be raced: {obstacle}.")
        if trap := steps_left.trap():
            row, col = trap
            raise MazeError(
                f"That maze can't be raced: a racer who gets to {row},{col} can never finish."
            )
        if len(route := steps_left.route()) < MIN_ROUTE:
            raise _NoPath(
                f"That maze can't be raced: its goal is less than {MIN_ROUTE} steps from its start."
            )
        choices = len(choices_along(steps_left, route))
        return cls(maze, steps_left.movement, steps_left, route, choices, day)

    @property
    def shortest(self) -> int:
        return len(self.route)


def course_from(source: MazeSource) -> Course:
    """Raises MazeError."""
    match source:
        case Generated(settings):
            return _generated(settings)
        case OwnMaze(settings, maze):
            if not maze.pieces.has_pieces:
                # The maze is its own seed, so its pieces are in the same places every time.
                maze = with_pieces(maze, settings, SeededRandom(seed_from(maze.fingerprint())))
            return Course.on(maze)
        case DailyMaze(day):
            seed = seed_from(f"mazerace daily {day.isoformat()}")
            return _generated(source.settings.but(seed=seed), day)
        case StageMaze(stage):
            return Course.on(stage_maze(stage))


def seed_from(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:16])


def _generated(settings: MazeSettings, day: date | None = None) -> Course:
    """The maze of the seed or, if chance has spoiled that, of a seed derived from it."""
    seed = secrets.randbits(_SEED_BITS) if settings.seed is None else settings.seed
    recipe = Recipe.part_of(settings)
    for _ in range(_TRIES_WITH_PIECES if settings.changes_steps else _TRIES):
        with contextlib.suppress(_NoPath, DoesNotFit):
            return Course.on(recipe.but(seed=seed).make(), day)
        seed = seed_from(f"retry {seed}")
    if settings.changes_steps:
        raise DoesNotFit.of(settings)
    advice = _ADVICE.get(settings.algorithm, "make the maze larger")
    raise MazeError(f"These settings hardly ever leave a path from start to goal: {advice}.")
