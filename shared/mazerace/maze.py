"""The maze: a grid of wall and floor tiles, with a start, a goal and perhaps checkpoints."""

import hashlib
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

import numpy as np
from numpy.typing import NDArray

Position = tuple[int, int]
Walls = NDArray[np.bool_]
Progress = Callable[[float], None]
"""Told, now and then, what share of a long job is done."""

MAX_SIDE = 4001
MAX_CHECKPOINTS = 6


class MazeError(ValueError):
    """A maze can't be made, read or raced. The message is fit to show a user."""


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"
    LEFT = "left"
    RIGHT = "right"

    @property
    def opposite(self) -> "Direction":
        return direction_to(_OFFSETS[self], (0, 0))


_OFFSETS = {
    Direction.UP: (-1, 0),
    Direction.DOWN: (1, 0),
    Direction.LEFT: (0, -1),
    Direction.RIGHT: (0, 1),
}
_DIRECTIONS = {offset: direction for direction, offset in _OFFSETS.items()}


def neighbour(position: Position, direction: Direction) -> Position:
    down, right = _OFFSETS[direction]
    return position[0] + down, position[1] + right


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


@dataclass(frozen=True, eq=False)
class Maze:
    """An immutable maze. Positions are (row, col) from the top left; off the grid is wall."""

    walls: Walls
    start: Position
    goal: Position
    checkpoints: Sequence[Position] = ()
    """Tiles to touch, in any order, before the goal counts."""
    # Asked once a step, and bytes answer several times sooner than an array.
    _flat: tuple[bytes, int, int] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        given = np.asarray(self.walls, dtype=np.bool_)
        if given.ndim != 2 or given.size == 0:
            raise MazeError("A maze needs a two-dimensional grid with at least one tile.")
        check_size(given.shape[1], given.shape[0])
        # An array over bytes can never be made writeable again.
        tiles = given.tobytes()
        walls = np.frombuffer(tiles, dtype=np.bool_).reshape(given.shape)
        object.__setattr__(self, "_flat", (tiles, *given.shape))
        object.__setattr__(self, "walls", walls)
        object.__setattr__(self, "start", floor_tile(walls, self.start, "start"))
        object.__setattr__(self, "goal", floor_tile(walls, self.goal, "goal"))
        object.__setattr__(self, "checkpoints", self._checked_checkpoints())

    def _checked_checkpoints(self) -> tuple[Position, ...]:
        if (count := len(self.checkpoints)) > MAX_CHECKPOINTS:
            raise MazeError(f"A maze has at most {MAX_CHECKPOINTS} checkpoints, not {count}.")
        tiles = [floor_tile(self.walls, tile, "checkpoint") for tile in self.checkpoints]
        for row, col in tiles:
            if [self.start, self.goal, *tiles].count((row, col)) > 1:
                raise MazeError(f"The checkpoint {row},{col} needs a tile of its own.")
        return tuple(tiles)

    @classmethod
    def from_rows(
        cls,
        rows: Sequence[str],
        start: Position,
        goal: Position,
        checkpoints: Sequence[Position] = (),
    ) -> Self:
        """The inverse of `rows`."""
        joined = "".join(rows)
        if len({len(row) for row in rows}) != 1 or joined.strip("#."):
            raise MazeError("A maze's rows must be equally long and hold only '#' and '.'.")
        tiles = np.frombuffer(joined.encode(), dtype=np.uint8)
        return cls((tiles == ord("#")).reshape(len(rows), len(rows[0])), start, goal, checkpoints)

    def rows(self) -> list[str]:
        """The tiles as text: `#` for wall and `.` for floor."""
        symbols = np.where(self.walls, np.uint8(ord("#")), np.uint8(ord(".")))
        return [row.tobytes().decode() for row in symbols]

    @property
    def height(self) -> int:
        return int(self.walls.shape[0])

    @property
    def width(self) -> int:
        return int(self.walls.shape[1])

    def is_wall(self, position: Position) -> bool:
        row, col = position
        tiles, height, width = self._flat
        return not (0 <= row < height and 0 <= col < width) or tiles[row * width + col] == 1

    def fingerprint(self) -> str:
        """A short name that is the same for equal mazes, on every machine and release."""
        layout = [self.height, self.width, *self.start, *self.goal]
        layout += [number for tile in sorted(self.checkpoints) for number in tile]
        digest = hashlib.sha256(",".join(map(str, layout)).encode() + self.walls.tobytes())
        return digest.hexdigest()[:16]

    def __str__(self) -> str:
        from mazerace.files import text_of

        return text_of(self).removesuffix("\n")

    def _repr_png_(self) -> bytes:
        """What a notebook shows."""
        from mazerace.files import render

        return render(self, "png")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        same_ends = (self.start, self.goal) == (other.start, other.goal)
        same_checkpoints = set(self.checkpoints) == set(other.checkpoints)
        return same_ends and same_checkpoints and np.array_equal(self.walls, other.walls)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        # Copies and pickles go through the constructor, which is what seals the walls.
        return type(self), (self.walls, self.start, self.goal, self.checkpoints)

    def __hash__(self) -> int:
        return hash(self.fingerprint())
