"""How much a maze makes a racer think.

A choice is a junction more than ten steps from the finish, with a wrong way at least ten deep,
or one through a portal.
"""

import math
from itertools import pairwise

import numpy as np

from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.movement.steps_left import StepsLeft

_DEEP = 10
_ROW = 32
_COLUMN_BITS = 1 << np.arange(2 * _DEEP)


def choices_along(steps_left: StepsLeft, route: str) -> list[bool]:
    """For each choice that the route came to, whether its first step from there was right.

    Only the furthest point yet counts: in a dead end, every way is wrong already.
    """
    movement = steps_left.movement
    made, nearest, came_from = [], math.inf, None
    for here, onward in pairwise(movement.states_along(route)):
        left = steps_left.at(here)
        if _DEEP < left < nearest:
            wrong = [it for it in movement.ways(here).values() if steps_left.at(it) >= left]
            untried = (it.tile for it in wrong if it.tile != came_from)
            if any(
                tile in movement.twin_of or _is_deep(steps_left.maze, tile, here.tile)
                for tile in untried
            ):
                made.append(onward not in wrong)
        nearest, came_from = min(nearest, left), here.tile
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
