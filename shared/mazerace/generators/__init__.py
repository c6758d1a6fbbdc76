"""Maze generators. The same recipe gives the same maze on every machine and release."""

from mazerace.generators.graded import DIFFICULTIES, Difficulty
from mazerace.generators.recipe import ALGORITHMS, Algorithm, Recipe, odd
from mazerace.maze import Maze

__all__ = ["ALGORITHMS", "DIFFICULTIES", "Algorithm", "Difficulty", "Recipe", "generate", "odd"]


def generate(
    width: int,
    height: int,
    algorithm: str = "kruskal",
    seed: int | None = None,
    *,
    loops: float = Recipe.loops,
    density: float = Recipe.density,
    share: float = Recipe.share,
    difficulty: str | None = None,
    checkpoints: int = 0,
) -> Maze:
    """Make a maze. Sizes count tiles, border included; an even size is rounded up.

    `loops` is the share of dead ends to open, `density` the chance of a wall in `scatter`,
    and `share` the part of the walls that `rows` opens. A `difficulty` takes the place of
    `algorithm`. Raises MazeError for bad arguments.
    """
    recipe = Recipe(width, height, algorithm, seed, loops, density, share, difficulty, checkpoints)
    return recipe.make()
