"""Opening dead ends, so that there is a choice of route."""

import numpy as np

from mazerace.generators.generation_steps import Tiles
from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import Walls, count_neighbours


def walls_to_open(walls: Walls, share: float, rng: SeededRandom) -> Tiles:
    """The wall tiles whose removal opens `share` of the dead ends, picked at random."""
    width = walls.shape[1]
    offsets = np.array([1, -1, width, -width])
    # An index below the bottom row, or a negative one above the top, lands in this spare row.
    spare = np.zeros(width, dtype=np.bool_)
    floor = np.concatenate([~walls.ravel(), spare])
    is_dead_end = np.concatenate([(~walls & (count_neighbours(~walls) == 1)).ravel(), spare])

    dead_ends = np.flatnonzero(is_dead_end)
    chosen = dead_ends[rng.shuffled(dead_ends.size)[: round(share * dead_ends.size)]]
    beside, beyond = np.add.outer(chosen, offsets), np.add.outer(chosen, 2 * offsets)
    breakable = ~floor[beside] & floor[beyond]
    # Breaking into another dead end would open two, and overshoot the share.
    appeal = breakable * (1 + rng.fractions(beside.size).reshape(-1, 4) + ~is_dead_end[beyond])
    best = beside[np.arange(chosen.size), appeal.argmax(axis=1)]
    return np.unique(best[breakable.any(axis=1)])
