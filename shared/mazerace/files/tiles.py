"""Cutting lines of text into one symbol a tile."""

import csv
import re
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mazerace.files import symbols
from mazerace.files.sketch import Line
from mazerace.maze import MAX_SIDE, MazeError, Position, check_size

MISSING = 0
"""The code of a tile past the end of a short line."""

# A quoted symbol, its separator and a space.
_MAX_CHARACTERS_A_TILE = 5
# A digit as numpy, pandas and spreadsheets write it: 1.0, 1.000e+00, 1E+00.
_DECIMAL = re.compile(r"(?<![^\s,;])([0-3])(?:\.0+|\.?0*[eE]\+00)(?![^\s,;])")
_SEPARATED = re.compile(r"\d[\s,;]+\w")


@dataclass(frozen=True)
class SymbolGrid:
    codes: NDArray[np.uint32]
    """Code points, with letters in upper case."""
    line_numbers: list[int]
    indent: int = 0
    tile_width: int = 1

    @classmethod
    def of(cls, lines: list[Line], rows: list[str]) -> Self:
        codes = np.array(rows, dtype=np.str_).view(np.uint32).reshape(len(rows), -1)
        codes[(codes >= ord("a")) & (codes <= ord("z"))] -= ord("a") - ord("A")
        return cls(codes, [line.number for line in lines])

    def mask(self, wanted: str) -> NDArray[np.bool_]:
        found = np.zeros(self.codes.shape, dtype=np.bool_)
        for symbol in wanted:
            found |= self.codes == ord(symbol)
        return found

    def symbols(self) -> set[str]:
        counts = np.bincount(self.codes.ravel())
        return {chr(code) for code in np.flatnonzero(counts).tolist() if code != MISSING}

    def locate(self, position: Position) -> str:
        row, col = position
        return f"line {self.line_numbers[row]}, column {self.indent + col * self.tile_width + 1}"

    def first(self, symbol: str) -> str:
        """Where a symbol first appears."""
        return self.locate(divmod(int(self.mask(symbol).argmax()), self.codes.shape[1]))


def cut(lines: list[Line]) -> SymbolGrid:
    """Find out what separates the symbols, if anything does, and cut along it."""
    lines = [Line(number, _with_plain_digits(text)) for number, text in lines]
    for line in lines:
        if len(line.text.strip()) > MAX_SIDE * _MAX_CHARACTERS_A_TILE:
            raise MazeError(f"Line {line.number} is too long: the limit is {MAX_SIDE} tiles.")
    for separator in symbols.SEPARATORS:
        if all(separator in line.text.strip() for line in lines):
            return _grid(lines, [_fields(line, separator) for line in lines])
    if _is_spaced_out(lines):
        return _grid(lines, ["".join(line.text.split()) for line in lines])
    grid = _grid(lines, [line.text.rstrip() for line in lines], max_tile_width=2)
    gaps = grid.codes[:, 1::2]
    if gaps.size and np.isin(gaps, (MISSING, ord(" "))).all():
        return replace(grid, codes=grid.codes[:, ::2], tile_width=2)
    return grid


def _with_plain_digits(text: str) -> str:
    # Alone on its line, "0.000" is a row of 0 walls and dotted floor.
    has_decimals = ("." in text or "+" in text) and _SEPARATED.search(text)
    return _DECIMAL.sub(r"\1", text) if has_decimals else text


def _is_spaced_out(lines: list[Line]) -> bool:
    """Whether every line is the same number of lone symbols, however many spaces part them."""
    count = len(lines[0].text.split())
    return count > 1 and all(
        len(words := text.split()) == count == sum(map(len, words)) for _, text in lines
    )


def _fields(line: Line, separator: str) -> str:
    text = line.text if separator == "\t" else line.text.strip()
    fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    row = [field.strip() or " " for field in fields]
    joined = "".join(row)
    if len(joined) > len(row):
        column, field = next((i, field) for i, field in enumerate(row, 1) if len(field) > 1)
        raise MazeError(
            f"A tile is one symbol, but line {line.number}, column {column} holds {field[:20]!r}."
        )
    return joined.rstrip()


def _grid(lines: list[Line], rows: list[str], max_tile_width: int = 1) -> SymbolGrid:
    """The rows without their common margin, be it indentation or empty columns."""
    margin = min(len(row) - len(row.lstrip()) for row in rows if row)
    rows = [row[margin:] for row in rows]
    check_size(-(-max(map(len, rows)) // max_tile_width), len(rows))
    return replace(SymbolGrid.of(lines, rows), indent=margin)
