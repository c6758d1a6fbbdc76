"""Maze generators. The same settings give the same maze on every machine and release."""

from typing import Any

from mazerace.generators.recipe import Recipe
from mazerace.maze import Maze


def generate(
    width: int, height: int, algorithm: Any = "kruskal", seed: int | None = None, **settings: Any
) -> Maze:
    """Make a maze. Sizes count tiles, border included; an even size is rounded up.

    The keywords are the maze options of `mazerace generate`, such as `difficulty="hard"` or
    `loops=0.3`. Raises MazeError for bad arguments.
    """
    return Recipe(width=width, height=height, algorithm=algorithm, seed=seed, **settings).make()
