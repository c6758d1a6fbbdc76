"""What a generator hands back, and the lattice that most of them carve.

Tiles at odd row and odd column are cells. The tile between two cells is a passage.
Tiles are numbered in reading order.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazerace.grid import Walls

Tiles = NDArray[np.intp]


@dataclass(frozen=True)
class GenerationSteps:
    """The grid that a generator began with, and the tiles that it then flipped."""

    before: Walls
    flips: Tiles
    moments: NDArray[np.int64] | None = None
    """Sort keys, if `flips` is out of order. Sorting is slow, and only animations need it."""
    loops: int = 0
    """How many of the flips, at the end, open dead ends."""
    for_pieces: int = 0
    """How many, just before those, make the way depend on the pieces."""

    def flips_in_order(self) -> Tiles:
        return self.flips if self.moments is None else self.flips[np.argsort(self.moments)]

    def after(self) -> Walls:
        walls = self.before.copy()
        flip(walls, self.flips)
        return walls


def flip(walls: Walls, tiles: Tiles) -> None:
    """Turn wall to floor and floor to wall, in place. A tile named twice flips twice."""
    np.logical_xor.at(walls.ravel(), tiles, True)


def closed_cells(width: int, height: int) -> Walls:
    walls = np.ones((height, width), dtype=np.bool_)
    walls[1::2, 1::2] = False
    return walls


def passages(width: int, height: int) -> Tiles:
    """Every passage: those across, then those down."""

    def tiles(first_row: int, first_col: int) -> Tiles:
        rows, cols = np.arange(first_row, height - 1, 2), np.arange(first_col, width - 1, 2)
        return np.add.outer(rows * width, cols).ravel()

    return np.concatenate([tiles(1, 2), tiles(2, 1)])
