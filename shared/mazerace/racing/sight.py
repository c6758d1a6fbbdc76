"""Line of sight, for races in fog."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mazerace.grid import Position
from mazerace.maze import Maze

TileNumbers = NDArray[np.intp]
"""Tiles by their place in reading order: row × width + col."""

_OFF_THE_GRID = -1


class Sight:
    """What can be seen from the tiles of one maze. Walls don't affect a look's cost."""

    def __init__(self, maze: Maze, radius: int) -> None:
        # A rim as wide as the radius, so that a whole square fits round every tile.
        numbers = np.arange(maze.walls.size).reshape(maze.walls.shape)
        self._numbers = np.pad(numbers, radius, constant_values=_OFF_THE_GRID).ravel()
        # The rays that each tile lets through, as bits: all (-1) for floor, and none for a wall.
        self._rays_let_through = -np.pad(~maze.walls, radius).astype(np.int8).ravel()
        self._stride = maze.width + 2 * radius
        self._inner_rows = range(radius, maze.height - radius)
        self._inner_cols = range(radius, maze.width - radius)
        octants, rays = _octant_rays(radius)
        rows, cols = np.divmod(octants, 2 * radius + 1)
        offsets = rows * self._stride + cols
        self._tiles, self._rays = offsets.ravel(), rays
        # For each tile, the one before it in its octant, and the rays that miss that one.
        before = np.maximum(np.arange(offsets.shape[1]) - 1, 0)
        self._nearer, self._missing_nearer = offsets.take(before, 1), ~rays.take(before, 1)

    def of(self, eye: Position) -> TileNumbers:
        """Tiles in the radius that a straight line from the middle of the eye's tile reaches.

        Those on the line between two octants come twice.
        """
        corner = eye[0] * self._stride + eye[1]
        # A tile is lit if it is crossed by a ray that no nearer wall has stopped.
        unblocked = self._rays_let_through[corner:].take(self._nearer) | self._missing_nearer
        np.bitwise_and.accumulate(unblocked, axis=1, out=unblocked)
        unblocked &= self._rays
        lit: TileNumbers = self._numbers[corner:].take(self._tiles.compress(unblocked.ravel()))
        is_well_inside = eye[0] in self._inner_rows and eye[1] in self._inner_cols
        return lit if is_well_inside else lit.compress(lit != _OFF_THE_GRID)


@cache
def _octant_rays(radius: int) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """The tiles of the square round an eye, outwards in a row for each octant, and their rays.

    One ray passes between every two slopes at which a tile has a corner, so any other line
    crosses the same tiles as one of them. A tile's rays are bits, and 64 are enough for radius 14.
    """
    tiles = [(r, c) for c in range(radius + 1) for r in range(c + 1) if math.hypot(r, c) <= radius]
    slopes = [(max(0, 2 * r - 1) / (2 * c + 1), (2 * r + 1) / abs(2 * c - 1)) for r, c in tiles]
    corners = sorted({slope for pair in slopes for slope in pair if slope < 1})
    rays = [
        sum(1 << bit for bit, corner in enumerate(corners) if flattest <= corner < steepest)
        for flattest, steepest in slopes
    ]
    square = np.arange((2 * radius + 1) ** 2).reshape(2 * radius + 1, -1)
    views = [np.rot90(face, turns) for face in (square, square.T) for turns in range(4)]
    octants = [[view[radius + r, radius + c] for r, c in tiles] for view in views]
    return np.array(octants), np.array([rays] * 8, dtype=np.uint64).view(np.int64)
