"""Generators that leave connection to chance: their mazes may have loops and sealed parts."""

import numpy as np

from mazerace.generators.generation_steps import GenerationSteps, closed_cells
from mazerace.generators.seeded_random import SeededRandom


def rows(width: int, height: int, rng: SeededRandom, share: float) -> GenerationSteps:
    """For each row of cells, open `share` of the passages within it and below it."""
    opened = []
    for row in range(1, height - 1, 2):
        tiles = row * width + np.arange(2, width - 1, 2)
        if row < height - 2:
            tiles = np.concatenate([tiles, (row + 1) * width + np.arange(1, width - 1, 2)])
        opened.append(tiles[rng.shuffled(tiles.size)[: round(share * tiles.size)]])
    return GenerationSteps(closed_cells(width, height), np.concatenate(opened))


def scatter(width: int, height: int, rng: SeededRandom, density: float) -> GenerationSteps:
    """Make each tile inside the border a wall with chance `density`, sparing start and goal."""
    inside = (height - 2, width - 2)
    chosen = rng.fractions(inside[0] * inside[1]).reshape(inside) < density
    chosen[0, 0] = chosen[-1, -1] = False
    border = np.pad(np.zeros(inside, dtype=np.bool_), 1, constant_values=True)
    return GenerationSteps(border, np.flatnonzero(np.pad(chosen, 1)))
