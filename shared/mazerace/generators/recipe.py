"""Everything that decides a generated maze."""

from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from mazerace.generators import rough, spanning, walks
from mazerace.generators.checkpoints import with_checkpoints
from mazerace.generators.dice import Dice
from mazerace.generators.graded import DIFFICULTIES, graded
from mazerace.generators.loops import walls_to_open
from mazerace.generators.work import Work
from mazerace.maze import MAX_CHECKPOINTS, Maze, MazeError, Progress, Walls, check_size

Algorithm = Literal["kruskal", "reverse-delete", "backtracker", "wilson", "rows", "scatter"]
ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)


def odd(size: int) -> int:
    return size | 1


def _unwatched(share_done: float) -> None:
    pass


@dataclass(frozen=True)
class Recipe:
    width: int
    height: int
    algorithm: str = "kruskal"
    seed: int | None = None
    loops: float = 0.0
    density: float = 0.3
    share: float = 0.6
    difficulty: str | None = None
    checkpoints: int = 0

    def __post_init__(self) -> None:
        if min(self.width, self.height) < 2:
            raise MazeError(
                f"A maze of {self.width}×{self.height} tiles is too small: "
                "width and height start at 3."
            )
        check_size(self.width, self.height)
        if self.algorithm not in ALGORITHMS:
            raise MazeError(
                f"There is no algorithm {self.algorithm!r}: choose from {', '.join(ALGORITHMS)}."
            )
        if self.difficulty not in (None, *DIFFICULTIES):
            choices = ", ".join(DIFFICULTIES)
            raise MazeError(f"There is no difficulty {self.difficulty!r}: choose from {choices}.")
        if self.difficulty and self.algorithm != Recipe.algorithm:
            raise MazeError(
                f"A difficulty takes the place of an algorithm: choose {self.difficulty} or "
                f"{self.algorithm}, not both."
            )
        if not 0 <= self.checkpoints <= MAX_CHECKPOINTS:
            raise MazeError(
                f"There can be from 0 to {MAX_CHECKPOINTS} checkpoints, not {self.checkpoints}."
            )
        if self.seed is not None and self.seed < 0:
            raise MazeError(f"The seed must be 0 or more, not {self.seed}.")
        for name in ("loops", "density", "share"):
            if not 0 <= (value := getattr(self, name)) <= 1:
                raise MazeError(f"The value of {name} must be from 0 to 1, not {value}.")

    def make(self, progress: Progress = _unwatched) -> Maze:
        dice = Dice(self.seed)
        walls = self._work(dice, progress).after()
        if self.loops:
            walls.ravel()[walls_to_open(walls, self.loops, dice)] = False
        return self._marked(walls, dice)

    def make_step_by_step(self) -> tuple[Maze, Work]:
        """The same maze as `make`, and its making, with the flips in order."""
        dice = Dice(self.seed)
        work = self._work(dice, _unwatched)
        loops = [walls_to_open(work.after(), self.loops, dice)] if self.loops else []
        flips = np.concatenate([work.flips_in_order(), *loops])
        work = Work(work.before, flips, loops=sum(map(len, loops)))
        return self._marked(work.after(), dice), work

    def _marked(self, walls: Walls, dice: Dice) -> Maze:
        height, width = walls.shape
        maze = Maze(walls, (1, 1), (height - 2, width - 2))
        return with_checkpoints(maze, self.checkpoints, dice) if self.checkpoints else maze

    def _work(self, dice: Dice, progress: Progress) -> Work:
        width, height = odd(self.width), odd(self.height)
        if self.difficulty:
            return graded(width, height, dice, self.difficulty, progress)
        match self.algorithm:
            case "kruskal":
                return spanning.kruskal(width, height, dice)
            case "reverse-delete":
                return spanning.reverse_delete(width, height, dice)
            case "backtracker":
                return walks.backtracker(width, height, dice, progress)
            case "wilson":
                return walks.wilson(width, height, dice, progress)
            case "rows":
                return rough.rows(width, height, dice, self.share)
            case _:
                return rough.scatter(width, height, dice, self.density)
