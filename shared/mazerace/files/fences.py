"""Walls that are lines between cells. N cells become 2N+1 tiles."""

import numpy as np

from mazerace.files.ends import border_of
from mazerace.grid import Walls, check_size, count_neighbours


def fenced(across: Walls, down: Walls) -> Walls:
    """Tiles, from the lines above and below each cell and those to its left and right."""
    height, width = 2 * down.shape[0] + 1, 2 * across.shape[1] + 1
    check_size(width, height)
    walls = np.zeros((height, width), dtype=np.bool_)
    walls[::2, 1::2] = across
    walls[1::2, ::2] = down
    walls[::2, ::2] = ((count_neighbours(walls) > 0) | border_of(walls.shape))[::2, ::2]
    return walls
