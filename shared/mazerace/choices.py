"""How much a maze makes a racer think.

A choice is a junction more than ten steps from the finish, with a wrong way at least ten deep.
"""

import math
from itertools import pairwise

from mazerace.maze import Maze, Position, neighbours
from mazerace.tour import Tour

_DEEP = 10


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
    front, seen = {first}, {first, junction}
    for _ in range(_DEEP - 1):
        front = {it for tile in front for it in neighbours(tile) if not maze.is_wall(it)} - seen
        seen |= front
    return bool(front)
