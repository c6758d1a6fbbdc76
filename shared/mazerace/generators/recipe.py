"""Making the maze that some settings ask for."""

from dataclasses import dataclass

import numpy as np

from mazerace.generators import rough, spanning, walks
from mazerace.generators.checkpoints import with_checkpoints
from mazerace.generators.dice import Dice
from mazerace.generators.graded import graded
from mazerace.generators.loops import walls_to_open
from mazerace.generators.work import Work
from mazerace.grid import MazeError, Progress, Walls, check_size
from mazerace.maze import Maze
from mazerace.settings.groups import MazeSettings


def odd(size: int) -> int:
    return size | 1


def _unwatched(share_done: float) -> None:
    pass


@dataclass(frozen=True, kw_only=True)
class Recipe(MazeSettings):
    def __post_init__(self) -> None:
        super().__post_init__()
        check_size(self.width, self.height)
        if self.difficulty and self.algorithm != Recipe.algorithm:
            raise MazeError(
                f"A difficulty takes the place of an algorithm: choose {self.difficulty} or "
                f"{self.algorithm}, not both."
            )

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
        return with_pieces(Maze(walls, (1, 1), (height - 2, width - 2)), self, dice)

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


def with_pieces(maze: Maze, settings: MazeSettings, dice: Dice) -> Maze:
    return with_checkpoints(maze, settings.checkpoints, dice) if settings.checkpoints else maze
