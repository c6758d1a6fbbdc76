"""The maze: a grid of wall and floor tiles, with a start, a goal and perhaps pieces."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from mazerace.drawing.text import text_of
from mazerace.grid import MazeError, Position, Walls, check_size, floor_tile
from mazerace.pieces import Door, Gate, Pieces


@dataclass(frozen=True, eq=False)
class Maze:
    """An immutable maze. Positions are (row, col) from the top left; off the grid is wall."""

    walls: Walls
    start: Position
    goal: Position
    checkpoints: Sequence[Position] = ()
    doors: Sequence[Door] = ()
    portals: Sequence[tuple[Position, Position]] = ()
    gates: Sequence[Gate] = ()
    ice: Sequence[Position] = ()
    pieces: Pieces = field(init=False, repr=False)
    # `is_wall` is called on every step, and bytes answer several times sooner than an array.
    _flat: tuple[bytes, int, int] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        given = np.asarray(self.walls, dtype=np.bool_)
        if given.ndim != 2 or given.size == 0:
            raise MazeError("A maze needs a two-dimensional grid with at least one tile.")
        check_size(given.shape[1], given.shape[0])
        # An array over bytes can never be made writeable again.
        tiles = given.tobytes()
        walls = np.frombuffer(tiles, dtype=np.bool_).reshape(given.shape)
        start, goal = floor_tile(walls, self.start, "start"), floor_tile(walls, self.goal, "goal")
        pieces = Pieces(**{name: getattr(self, name) for name in Pieces.__struct_fields__})
        pieces = pieces.checked(walls, start, goal)
        # A frozen dataclass can't assign its own fields.
        vars(self).update(walls=walls, start=start, goal=goal, _flat=(tiles, *given.shape))
        vars(self).update(pieces.piece_fields(), pieces=pieces)

    @classmethod
    def of(cls, walls: Walls, start: Position, goal: Position, pieces: Pieces) -> Self:
        return cls(walls, start, goal, **pieces.piece_fields())

    def with_pieces(self, **added: Sequence[Any]) -> Self:
        """With more pieces, by kind. Each takes the place of any ice on its tile."""
        taken = Pieces(**{kind: tuple(it) for kind, it in added.items()}).piece_tiles()
        kept = self.pieces.without(*taken).piece_fields()
        kinds = {kind: (*pieces, *added.get(kind, ())) for kind, pieces in kept.items()}
        return type(self)(self.walls, self.start, self.goal, **kinds)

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
        return hashlib.sha256(self._layout_text().encode() + self._flat[0]).hexdigest()[:16]

    def _layout_text(self) -> str:
        numbers = self.height, self.width, *self.start, *self.goal
        return ",".join(map(str, numbers)) + self.pieces.fingerprint_text()

    def __str__(self) -> str:
        return text_of(self).removesuffix("\n")

    def _repr_png_(self) -> bytes:
        """What a notebook shows."""
        from mazerace.drawing.png import png_of  # Pillow is slow to import.

        return png_of(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return (self._layout_text(), self._flat) == (other._layout_text(), other._flat)

    def __hash__(self) -> int:
        return hash(self.fingerprint())

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        # Copies and pickles go through the constructor, which makes the walls read-only.
        return self.of, (self.walls, self.start, self.goal, self.pieces)


def walls_of(rows: Sequence[str]) -> Walls:
    """The inverse of `Maze.rows`."""
    joined = "".join(rows)
    if len({len(row) for row in rows}) != 1 or joined.strip("#."):
        raise MazeError("A maze's rows must be equally long and hold only '#' and '.'.")
    tiles = np.frombuffer(joined.encode(), dtype=np.uint8)
    return np.equal(tiles, ord("#")).reshape(len(rows), len(rows[0]))
