"""Opening dead ends, so that there is a choice of route."""

import numpy as np

from mazerace.generators.dice import Dice
from mazerace.generators.work import Tiles
from mazerace.grid import Walls, count_neighbours


def walls_to_open(walls: Walls, share: float, dice: Dice) -> Tiles:
    """The wall tiles whose removal opens `share` of the dead ends, picked at random."""
    width = walls.shape[1]
    offsets = np.array([1, -1, width, -width])
    # One spare row catches looks beyond the bottom and, by negative index, beyond the top.
    spare = np.zeros(width, dtype=np.bool_)
    floor = np.concatenate([~walls.ravel(), spare])
    is_dead_end = np.concatenate([(~walls & (count_neighbours(~walls) == 1)).ravel(), spare])

    dead_ends = np.flatnonzero(is_dead_end)
    chosen = dead_ends[dice.shuffled(dead_ends.size)[: round(share * dead_ends.size)]]
    beside, beyond = np.add.outer(chosen, offsets), np.add.outer(chosen, 2 * offsets)
    breakable = ~floor[beside] & floor[beyond]
    # Breaking into another dead end would open two, and overshoot the share.
    appeal = breakable * (1 + dice.fractions(beside.size).reshape(-1, 4) + ~is_dead_end[beyond])
    best = beside[np.arange(chosen.size), appeal.argmax(axis=1)]
    return np.unique(best[breakable.any(axis=1)])
