"""Line of sight, for races in fog."""

import math
from collections.abc import Iterator

from mazerace.maze import Maze, Position

_QUADRANTS = ((1, 1), (1, -1), (-1, 1), (-1, -1))

# How many rows from the eye a beam has come, and the least and greatest slope in it.
_Beam = tuple[int, float, float]


def in_sight(maze: Maze, eye: Position, radius: int) -> frozenset[Position]:
    """Tiles within `radius` that a straight line from the middle of the eye's tile reaches."""
    return frozenset(tile for signs in _QUADRANTS for tile in _lit(maze, eye, radius, signs))


def _lit(maze: Maze, eye: Position, radius: int, signs: tuple[int, int]) -> Iterator[Position]:
    """Spread light through one quadrant, a diagonal at a time.

    A wall stops a beam. A floor tile splits it at its far corner, and hands the parts to
    its two outer neighbours.
    """
    height, width = maze.walls.shape
    beams: list[_Beam] = [(0, 0.0, math.inf)]
    diagonal = 0
    while beams:
        onward: list[_Beam] = []
        for down, flattest, steepest in beams:
            across = diagonal - down
            row, col = tile = eye[0] + down * signs[0], eye[1] + across * signs[1]
            if not (0 <= row < height and 0 <= col < width) or math.hypot(down, across) > radius:
                continue
            yield tile
            if maze.is_wall(tile):
                continue
            corner = (2 * down + 1) / (2 * across + 1)
            if flattest < corner:
                joins_last = onward and onward[-1][0] == down and onward[-1][2] == flattest
                onward.append(
                    (down, onward.pop()[1] if joins_last else flattest, min(corner, steepest))
                )
            if steepest > corner:
                onward.append((down + 1, max(corner, flattest), steepest))
        beams, diagonal = onward, diagonal + 1
