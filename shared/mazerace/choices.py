"""How much a maze makes a racer think.

A choice is a junction more than ten steps from the finish, with a wrong way at least ten deep.
"""

import math
from itertools import pairwise

import numpy as np

from mazerace.maze import Maze, Position, neighbours
from mazerace.tour import Tour

_DEEP = 10
_ROW = 32
_COLUMN_BITS = 1 << np.arange(2 * _DEEP)


def choices_along(maze: Maze, tour: Tour, trail: list[Position]) -> list[bool]:
    """For each choice that the trail came to, whether its first step from there was right.

    Only the furthest point yet counts: in a dead end, every way is wrong already.
    """
    made, nearest, came_from = [], math.inf, None
    for (here, onward), taken in zip(pairwise(trail), tour.taken_along(trail), strict=False):
        left = tour.steps_left(here, taken)
        if _DEEP < left < nearest:
            ways = (tile for tile in neighbours(here) if not maze.is_wall(tile))
            wrong = [
                tile
                for tile in ways
                if tour.steps_left(tile, taken | tour.bit_at.get(tile, 0)) > left
            ]
            if any(tile != came_from and _is_deep(maze, tile, here) for tile in wrong):
                made.append(onward not in wrong)
        nearest, came_from = min(nearest, left), here
    return made


def _is_deep(maze: Maze, first: Position, junction: Position) -> bool:
    """A wave over the floor near by, as bits, so that open ground costs what a corridor does."""
    top, left = max(first[0] - _DEEP, 0), max(first[1] - _DEEP, 0)
    near = ~maze.walls[top : first[0] + _DEEP, left : first[1] + _DEEP]
    floor = int.from_bytes((near @ _COLUMN_BITS[: near.shape[1]]).astype("<u4").tobytes(), "little")
    front, behind = (1 << ((row - top) * _ROW + col - left) for row, col in (first, junction))
    floor &= ~behind
    for _ in range(_DEEP - 1):
        floor &= ~front
        front = floor & (front << 1 | front >> 1 | front << _ROW | front >> _ROW)
    return front != 0
