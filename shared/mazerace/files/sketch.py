"""What every reader returns: a sketch, which is a maze's walls and marks with no ends chosen."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from mazerace.files.symbols import CHECKPOINT
from mazerace.grid import MAX_SIDE, MazeError, Position, Walls
from mazerace.pieces import MAX_CHECKPOINTS, Pieces


class Line(NamedTuple):
    number: int
    text: str


def check_line_length(line: Line, length: int, characters_a_tile: int) -> None:
    if length > MAX_SIDE * characters_a_tile:
        raise MazeError(f"Line {line.number} is too long: the limit is {MAX_SIDE} tiles.")


class ReadOptions(NamedTuple):
    """The user's options, which overrule what the file seems to say."""

    wall: str | None = None
    ends_given: bool = False


@dataclass(frozen=True)
class Sketch:
    walls: Walls
    locate: Callable[[Position], str]
    """Words that help a person find a tile in the file."""
    marks: dict[str, list[Position]] = field(default_factory=dict)
    """Tiles by the symbol on them, other than checkpoints."""
    pieces: Pieces = field(default_factory=Pieces)
    guesses: tuple[str, ...] = ()
    """A sentence for each thing that the file left open: the choice, and how to overrule it."""
    doubt: str = ""
    """Why the file's own ends can't be trusted, if they can't."""

    @classmethod
    def of(
        cls,
        walls: Walls,
        locate: Callable[[Position], str],
        marks: dict[str, list[Position]],
        guesses: tuple[str, ...] = (),
    ) -> Self:
        ends = {symbol: tiles for symbol, tiles in marks.items() if symbol != CHECKPOINT}
        checkpoints = marks.get(CHECKPOINT, [])
        if len(checkpoints) > MAX_CHECKPOINTS:
            raise MazeError(
                f"The {CHECKPOINT!r} at {locate(checkpoints[MAX_CHECKPOINTS])} is one checkpoint "
                f"too many: the limit is {MAX_CHECKPOINTS}. With --wall, it is plain floor."
            )
        return cls(walls, locate, ends, Pieces(checkpoints=tuple(checkpoints)), guesses)
