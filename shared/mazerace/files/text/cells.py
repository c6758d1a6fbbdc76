"""Cells of a table that take more than a character: numbers, truth values and axis labels."""

import re
from collections.abc import Sequence

from mazerace.files import symbols
from mazerace.files.sketch import Line
from mazerace.grid import MazeError

VALUE = re.compile(r"-?(?:0|[1-9]\d{0,8})(?:\.\d*)?(?:e[+-]?\d{1,2})?|true|false", re.IGNORECASE)

_FIRST_STAND_IN = 0xF0000  # a private use area
_MAX_STAND_INS = 6
_LABEL = re.compile(r'[^\s,;"]+')
_INDEX = re.compile(r'\s*"?(\d[\d.eE+]{0,30})"?[\s,;]')
_FEWEST_LABELS = 5
"""A shorter count may be a row of the maze, since 0, 1, 2, 3 may be floor, wall, start and goal."""


class Vocabulary(dict[str, str]):
    """One symbol for each cell. A value that is no single digit is given a stand-in."""

    def __init__(self) -> None:
        self.stand_ins: dict[str, str] = {}

    def row(self, line: Line, cells: Sequence[str]) -> str:
        try:
            return "".join(map(self.__getitem__, cells))
        except KeyError as error:
            cell = error.args[0]
            raise MazeError(
                f"A tile is one symbol or one of a few numbers, but line {line.number}, "
                f"column {cells.index(cell) + 1} holds {cell.strip()[:20]!r}."
            ) from None

    def __missing__(self, cell: str) -> str:
        symbol = symbols.WORDS.get(cell.strip().lower(), cell.strip()) or " "
        if VALUE.fullmatch(symbol):
            symbol = plain(symbol)
        elif len(symbol) > 1:
            raise KeyError(cell)
        if len(symbol) > 1:
            symbol = self.stand_ins.setdefault(symbol, chr(_FIRST_STAND_IN + len(self.stand_ins)))
            if len(self.stand_ins) > _MAX_STAND_INS:
                raise KeyError(cell)
        self[cell] = symbol
        return symbol


def plain(value: str) -> str:
    """A VALUE in its shortest spelling."""
    return {"true": "1", "false": "0"}.get(value.lower()) or f"{float(value) + 0:.12g}"


def without_axes(lines: list[Line]) -> list[Line]:
    """The table without the numbers that pandas puts above its columns and before its rows."""
    header = _LABEL.findall(lines[0].text[:40_000])
    has_corner = lines[0].text.lstrip('"').startswith((",", ";"))
    fewest = 2 if has_corner else _FEWEST_LABELS
    if lines[1:] and _counts_up(header, fewest):
        lines = lines[1:]
    indexes = [index for line in lines if (index := _INDEX.match(line.text))]
    if len(indexes) == len(lines) and _counts_up([index[1] for index in indexes], fewest):
        return [Line(n, text[it.end() :]) for (n, text), it in zip(lines, indexes, strict=True)]
    return lines


def _counts_up(labels: list[str], fewest: int) -> bool:
    runs = ([str(n + first) for n in range(len(labels))] for first in (0, 1))
    numbers = [plain(label) if VALUE.fullmatch(label) else label for label in labels]
    return len(labels) >= fewest and numbers in runs
