"""Making the maze that some settings ask for."""

from dataclasses import dataclass

import numpy as np

from mazerace.generators import rough, spanning, walks
from mazerace.generators.checkpoints import with_checkpoints
from mazerace.generators.generation_steps import GenerationSteps
from mazerace.generators.graded import graded
from mazerace.generators.loops import walls_to_open
from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import MazeError, Progress, Walls, check_size
from mazerace.maze import Maze
from mazerace.settings.groups import MazeSettings


def odd(size: int) -> int:
    return size | 1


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

    def make(self, progress: Progress = lambda share: None) -> Maze:
        rng = SeededRandom(self.seed)
        walls = self._run_generator(rng, progress).after()
        if self.loops:
            walls.ravel()[walls_to_open(walls, self.loops, rng)] = False
        return self._maze_on(walls, rng)

    def make_step_by_step(self) -> tuple[Maze, GenerationSteps]:
        """The same maze as `make`, and the steps that made it, in order."""
        rng = SeededRandom(self.seed)
        steps = self._run_generator(rng, lambda share: None)
        loops = [walls_to_open(steps.after(), self.loops, rng)] if self.loops else []
        flips = np.concatenate([steps.flips_in_order(), *loops])
        steps = GenerationSteps(steps.before, flips, loops=sum(map(len, loops)))
        return self._maze_on(steps.after(), rng), steps

    def _maze_on(self, walls: Walls, rng: SeededRandom) -> Maze:
        height, width = walls.shape
        return with_pieces(Maze(walls, (1, 1), (height - 2, width - 2)), self, rng)

    def _run_generator(self, rng: SeededRandom, progress: Progress) -> GenerationSteps:
        width, height = odd(self.width), odd(self.height)
        if self.difficulty:
            return graded(width, height, rng, self.difficulty, progress)
        match self.algorithm:
            case "kruskal":
                return spanning.kruskal(width, height, rng)
            case "reverse-delete":
                return spanning.reverse_delete(width, height, rng)
            case "backtracker":
                return walks.backtracker(width, height, rng, progress)
            case "wilson":
                return walks.wilson(width, height, rng, progress)
            case "rows":
                return rough.rows(width, height, rng, self.share)
            case _:
                return rough.scatter(width, height, rng, self.density)


def with_pieces(maze: Maze, settings: MazeSettings, rng: SeededRandom) -> Maze:
    return with_checkpoints(maze, settings.checkpoints, rng) if settings.checkpoints else maze
