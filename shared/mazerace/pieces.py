"""The pieces that can lie on a maze's floor. `movement/` has their rules."""

from typing import Any, Protocol

from msgspec import Struct

from mazerace.grid import MazeError, Position, Walls, floor_tile

MAX_CHECKPOINTS = 6


class Pieces(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The JSON forms of a maze inherit these fields, so they carry every kind of piece."""

    checkpoints: tuple[Position, ...] = ()
    """Tiles to touch, in any order, before the goal counts."""

    def piece_fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in Pieces.__struct_fields__}

    @property
    def has_pieces(self) -> bool:
        return any(self.piece_fields().values())

    def without(self, tile: Position) -> "Pieces":
        return Pieces(checkpoints=tuple(it for it in self.checkpoints if it != tile))

    def checked(self, walls: Walls, start: Position, goal: Position) -> "Pieces":
        """The same pieces in tuples of plain integers. Raises MazeError for one out of place."""
        if (count := len(self.checkpoints)) > MAX_CHECKPOINTS:
            raise MazeError(f"A maze has at most {MAX_CHECKPOINTS} checkpoints, not {count}.")
        used = {start, goal}

        def placed(tile: Position, name: str) -> Position:
            row, col = floor_tile(walls, tile, name)
            if (row, col) in used:
                raise MazeError(f"The {name} {row},{col} needs a tile of its own.")
            used.add((row, col))
            return row, col

        return Pieces(checkpoints=tuple(placed(it, "checkpoint") for it in self.checkpoints))

    def fingerprint_text(self) -> str:
        """Records are kept by a maze's fingerprint, so this must never change."""
        return "".join(f",{row},{col}" for row, col in sorted(self.checkpoints))


class Terrain(Protocol):
    """A maze, or as much of one as a racer knows."""

    @property
    def walls(self) -> Walls: ...
    @property
    def start(self) -> Position: ...
    @property
    def goal(self) -> Position: ...
    @property
    def pieces(self) -> Pieces: ...
    def is_wall(self, position: Position) -> bool: ...
