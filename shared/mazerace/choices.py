"""How much a maze makes a racer think.

A choice is a junction more than ten steps from the finish, with a wrong way at least ten deep,
or one through a portal.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.movement.rule import State
from mazerace.movement.steps_left import StepsLeft

_DEEP = 10
_ROW = 32
_COLUMN_BITS = 1 << np.arange(2 * _DEEP)


class Choices:
    """It remembers each place that it has looked at, since a race's runs share most of theirs."""

    def __init__(self, steps_left: StepsLeft) -> None:
        self._steps_left = steps_left
        self._wrong_ways: dict[tuple[State, Position | None], list[State]] = {}

    def along(self, states: Sequence[State], lefts: Iterable[int]) -> list[bool]:
        """For each choice that a run came to, whether its first step from there was right.

        Only the furthest point yet counts: in a dead end, every way is wrong already.
        """
        made, nearest, came_from = [], math.inf, None
        for here, onward, left in zip(states, states[1:], lefts, strict=False):
            if _DEEP < left < nearest:
                if (here, came_from) not in self._wrong_ways:
                    self._wrong_ways[here, came_from] = self._wrong_ways_if_choice(here, came_from)
                if wrong := self._wrong_ways[here, came_from]:
                    made.append(onward not in wrong)
                nearest = left
            elif left < nearest:
                break
            came_from = here.tile
        return made

    def _wrong_ways_if_choice(self, here: State, came_from: Position | None) -> list[State]:
        steps_left, movement = self._steps_left, self._steps_left.movement
        left = steps_left.at(here)
        wrong = [it for it in movement.ways(here).values() if steps_left.at(it) >= left]
        is_choice = any(
            it.tile in movement.twin_of or _is_deep(steps_left.maze, it.tile, here.tile)
            for it in wrong
            if it.tile != came_from
        )
        return wrong if is_choice else []


def choices_along(steps_left: StepsLeft, route: str) -> list[bool]:
    states = steps_left.movement.states_along(route)
    return Choices(steps_left).along(states, map(steps_left.at, states))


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
