"""Making the maze that some settings ask for."""

from dataclasses import dataclass

import numpy as np

from mazerace.generators import rough, spanning, walks
from mazerace.generators.ends import corners, ends_far_apart, ends_of_long_way
from mazerace.generators.generation_steps import GenerationSteps, Tiles
from mazerace.generators.graded import graded
from mazerace.generators.graded.lattice import Ground
from mazerace.generators.loops import walls_to_open
from mazerace.generators.placing import LEAST_LOOPS_FOR_GATES, check_space, with_pieces
from mazerace.generators.seeded_random import SeededRandom
from mazerace.generators.shapes import Outline, outline_of, outside_of, perfect_within
from mazerace.grid import MazeError, Position, Progress, Walls, check_size
from mazerace.maze import Maze
from mazerace.settings.groups import MazeSettings

_Ends = tuple[Position, Position]


def odd(size: int) -> int:
    return size | 1


@dataclass(frozen=True, kw_only=True)
class Recipe(MazeSettings):
    """Making one raises MazeError if its settings don't go together."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_size(self.width, self.height)
        if self.difficulty and self.algorithm != Recipe.algorithm:
            raise MazeError(
                f"A difficulty takes the place of an algorithm: choose {self.difficulty} or "
                f"{self.algorithm}, not both."
            )
        outline = self.outline()
        cells = (self.width // 2) * (self.height // 2) if outline is None else int(outline.sum())
        check_space(self, cells)

    def outline(self) -> Outline | None:
        """The cells that the maze may use, if not all."""
        return outline_of(self.shape, self.width // 2, self.height // 2) if self.shape else None

    def make(self, progress: Progress = lambda share: None) -> Maze:
        rng = SeededRandom(self.seed)
        steps, ends = self._carve(rng, progress)
        walls = steps.after()
        walls.ravel()[self._loops_in(walls, rng)] = False
        return self._maze_on(walls, ends, rng)

    def make_step_by_step(self) -> tuple[Maze, GenerationSteps]:
        """The same maze as `make`, and the steps that made it, in order."""
        rng = SeededRandom(self.seed)
        steps, ends = self._carve(rng, lambda share: None)
        walls = steps.after()
        loops = self._loops_in(walls, rng)
        walls.ravel()[loops] = False
        maze = self._maze_on(walls, ends, rng)
        for_pieces = np.flatnonzero(walls != maze.walls)
        flips = np.concatenate([steps.flips_in_order(), for_pieces, loops])
        return maze, GenerationSteps(
            steps.before, flips, loops=len(loops), for_pieces=len(for_pieces)
        )

    def _carve(self, rng: SeededRandom, progress: Progress) -> tuple[GenerationSteps, _Ends | None]:
        """Also returns the ends, if the carving was planned for some."""
        width, height, outline = odd(self.width), odd(self.height), self.outline()
        if not (self.ice or self.difficulty or outline is not None):
            return self._run_algorithm(width, height, rng, progress), None
        everywhere = np.ones((height // 2, width // 2), dtype=np.bool_)
        outside = outside_of(everywhere if outline is None else outline)
        if self.ice:
            return GenerationSteps(outside, np.empty(0, dtype=np.intp)), None
        if self.difficulty:
            is_anywhere = self.ends == "anywhere"
            ends = ends_far_apart(outside, rng) if is_anywhere else corners(outside)
            ground = Ground(outside, *ends)
            return graded(ground, rng, self.difficulty, progress, vary_length=is_anywhere), ends
        whole = self._run_algorithm(width, height, rng, progress)
        return perfect_within(whole, outside, rng), None

    def _loops_in(self, walls: Walls, rng: SeededRandom) -> Tiles:
        share = max(self.loops, LEAST_LOOPS_FOR_GATES if self.gates else 0)
        is_wanted = share and not self.ice
        return walls_to_open(walls, share, rng) if is_wanted else np.empty(0, dtype=np.intp)

    def _maze_on(self, walls: Walls, planned: _Ends | None, rng: SeededRandom) -> Maze:
        # A loop may be a shortcut between the ends that were planned.
        if self.ends == "anywhere" and (not planned or self.loops or self.gates):
            ends = ends_of_long_way(walls, rng, misleading=bool(self.difficulty))
        else:
            ends = planned or corners(walls)
        return with_pieces(Maze(walls, *ends), self, rng)

    def _run_algorithm(
        self, width: int, height: int, rng: SeededRandom, progress: Progress
    ) -> GenerationSteps:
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
