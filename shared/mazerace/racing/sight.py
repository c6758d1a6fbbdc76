"""Line of sight, for races in fog."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray

from mazerace.maze import Maze, Position

TileNumbers = NDArray[np.intp]
"""Tiles by their place in reading order: row × width + col."""

_OFF_THE_GRID = -1


class Sight:
    """What can be seen from the tiles of one maze. A look costs the same on any ground."""

    def __init__(self, maze: Maze, radius: int) -> None:
        # A rim as wide as the radius, so that a whole square fits round every tile.
        numbers = np.arange(maze.walls.size).reshape(maze.walls.shape)
        self._numbers = np.pad(numbers, radius, constant_values=_OFF_THE_GRID)
        self._walls = np.pad(maze.walls, radius, constant_values=True)
        self._side = 2 * radius + 1
        self._octants, self._rays = _fan(radius)

    def of(self, eye: Position) -> TileNumbers:
        """Tiles in the radius that a straight line from the middle of the eye's tile reaches."""
        square = np.s_[eye[0] : eye[0] + self._side, eye[1] : eye[1] + self._side]
        is_wall = self._walls[square].take(self._octants)
        # A tile is lit if it is crossed by a ray that no nearer wall has stopped.
        stopped = np.zeros(is_wall.shape, dtype=np.uint64)
        np.bitwise_or.accumulate((self._rays * is_wall)[:-1], out=stopped[1:])
        is_lit = np.zeros(self._side**2, dtype=np.bool_)
        is_lit[self._octants[self._rays & ~stopped != 0]] = True
        lit = self._numbers[square].ravel()[is_lit]
        return lit.compress(lit != _OFF_THE_GRID)


@cache
def _fan(radius: int) -> tuple[NDArray[np.intp], NDArray[np.uint64]]:
    """The tiles of the square round an eye, outwards in a column for each octant, and their rays.

    One ray passes between every two slopes at which a tile has a corner, so any other line
    crosses the same tiles as one of them. A tile's rays are bits, and 64 are enough for radius 14.
    """
    tiles = [(r, c) for c in range(radius + 1) for r in range(c + 1) if math.hypot(r, c) <= radius]
    slopes = [(max(0, 2 * r - 1) / (2 * c + 1), (2 * r + 1) / abs(2 * c - 1)) for r, c in tiles]
    corners = sorted({slope for pair in slopes for slope in pair if slope < 1})
    rays = [
        [sum(1 << bit for bit, corner in enumerate(corners) if flattest <= corner < steepest)] * 8
        for flattest, steepest in slopes
    ]
    square = np.arange((2 * radius + 1) ** 2).reshape(2 * radius + 1, -1)
    views = [np.rot90(face, turns) for face in (square, square.T) for turns in range(4)]
    octants = [[view[radius + r, radius + c] for view in views] for r, c in tiles]
    return np.array(octants), np.array(rays, dtype=np.uint64)
