"""Positions and directions on a grid of wall and floor tiles."""

import operator
from collections.abc import Callable
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

Position = tuple[int, int]
Walls = NDArray[np.bool_]
Progress = Callable[[float], None]
"""Told, now and then, what share of a long job is done."""

MAX_SIDE = 4001


class MazeError(ValueError):
    """A maze can't be made, read or raced. The message is fit to show a user."""


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    @property
    def opposite(self) -> "Direction":
        return direction_to(OFFSETS[self], (0, 0))


OFFSETS = {
    Direction.UP: (-1, 0),
    Direction.DOWN: (1, 0),
    Direction.LEFT: (0, -1),
    Direction.RIGHT: (0, 1),
}
_DIRECTIONS = {offset: direction for direction, offset in OFFSETS.items()}


LETTERS = {direction: direction.name[0] for direction in Direction}
"""A route is written as these letters: U, D, L and R."""
DIRECTION_OF = {letter: direction for direction, letter in LETTERS.items()}


def neighbour(position: Position, direction: Direction) -> Position:
    down, right = OFFSETS[direction]
    return position[0] + down, position[1] + right


def apart(one: Position, other: Position) -> int:
    """The steps between two tiles if there were no walls."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def neighbours(position: Position) -> tuple[Position, ...]:
    """Up, down, left and right."""
    row, col = position
    return (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)


def direction_to(origin: Position, adjacent: Position) -> Direction:
    return _DIRECTIONS[adjacent[0] - origin[0], adjacent[1] - origin[1]]


def positions_of(mask: NDArray[np.bool_]) -> list[Position]:
    """Where a grid is true, in reading order."""
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


def count_neighbours(mask: NDArray[np.bool_]) -> NDArray[np.int8]:
    """For each tile, how many of its four neighbours are true."""
    padded = np.pad(mask, 1).astype(np.int8)
    return padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:]


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise MazeError(
            f"A maze of {width}×{height} tiles is too large: the limit is {MAX_SIDE}×{MAX_SIDE}."
        )


def floor_tile(walls: Walls, position: Position, role: str) -> Position:
    """The position as plain integers. Refuses it, by its role, unless it is floor."""
    row, col = map(operator.index, position)
    height, width = walls.shape
    if not (0 <= row < height and 0 <= col < width):
        raise MazeError(
            f"The {role} {row},{col} is off the grid: "
            f"rows go from 0 to {height - 1} and columns from 0 to {width - 1}."
        )
    if walls[row, col]:
        raise MazeError(f"The {role} {row},{col} is in a wall.")
    return row, col
