"""Generators that leave connection to chance: their mazes may have loops and sealed parts."""

import numpy as np

from mazerace.generators.dice import Dice
from mazerace.generators.work import Work, closed_cells


def rows(width: int, height: int, dice: Dice, share: float) -> Work:
    """For each row of cells, open `share` of the passages within it and below it."""
    opened = []
    for row in range(1, height - 1, 2):
        tiles = row * width + np.arange(2, width - 1, 2)
        if row < height - 2:
            tiles = np.concatenate([tiles, (row + 1) * width + np.arange(1, width - 1, 2)])
        opened.append(tiles[dice.shuffled(tiles.size)[: round(share * tiles.size)]])
    return Work(closed_cells(width, height), np.concatenate(opened))


def scatter(width: int, height: int, dice: Dice, density: float) -> Work:
    """Make each tile inside the border a wall with chance `density`, sparing start and goal."""
    inside = (height - 2, width - 2)
    chosen = dice.fractions(inside[0] * inside[1]).reshape(inside) < density
    chosen[0, 0] = chosen[-1, -1] = False
    border = np.pad(np.zeros(inside, dtype=np.bool_), 1, constant_values=True)
    return Work(border, np.flatnonzero(np.pad(chosen, 1)))
