"""Cutting lines of text into one symbol a tile."""

import csv
import math
import re
import unicodedata
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mazerace.files import symbols
from mazerace.files.sketch import Line, check_line_length
from mazerace.files.text.cells import VALUE, Vocabulary, plain, without_axes
from mazerace.grid import MazeError, Position, check_size

MISSING = 0
"""The code of a tile past the end of a short line."""

# The widest tile is a number as numpy writes it, with its separator and a space.
_MAX_CHARACTERS_A_TILE = 28
_SAMPLE_LINES = 200
# What makes an emoji more than one code point: a style, a skin tone, or another joined to it.
_MODIFIERS = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.")


@dataclass(frozen=True)
class SymbolGrid:
    codes: NDArray[np.uint32]
    """Code points, with letters in upper case."""
    line_numbers: list[int]
    indent: int = 0
    tile_width: int = 1
    stand_ins: dict[str, str] = field(default_factory=dict)
    """The symbols that stand for numbers of several characters."""

    @classmethod
    def of(cls, lines: list[Line], rows: list[str]) -> Self:
        codes = np.array(rows, dtype=np.str_).view(np.uint32).reshape(len(rows), -1)
        codes[(codes >= ord("a")) & (codes <= ord("z"))] -= ord("a") - ord("A")
        return cls(codes, [line.number for line in lines])

    def mask(self, wanted: str) -> NDArray[np.bool_]:
        # With few symbols, "sort" only compares the codes with each, which is the fastest way.
        return np.isin(self.codes, list(map(ord, wanted)), kind="sort")

    def counts(self) -> dict[str, int]:
        counts = np.bincount(self.codes.ravel())
        return {chr(it): int(counts[it]) for it in np.flatnonzero(counts).tolist() if it != MISSING}

    def symbols(self) -> set[str]:
        return set(self.counts())

    def as_written(self, symbol: str) -> str:
        """Quoted, for a message."""
        return repr(next((value for value, it in self.stand_ins.items() if it == symbol), symbol))

    def as_symbols(self, typed: str) -> str:
        """What a user means by this: one of the table's values, or else each of its characters."""
        value = plain(typed) if VALUE.fullmatch(typed) else typed
        if value in self.stand_ins or (len(value) == 1 and not typed.isdigit()):
            return self.stand_ins.get(value, value.upper())
        return _MODIFIERS.sub("", typed).upper()

    def locate(self, position: Position) -> str:
        row, col = position
        return f"line {self.line_numbers[row]}, column {self.indent + col * self.tile_width + 1}"

    def first(self, symbol: str) -> str:
        """Where a symbol first appears."""
        return self.locate(divmod(int(self.mask(symbol).argmax()), self.codes.shape[1]))


def cut(lines: list[Line]) -> SymbolGrid:
    """Find out what separates the symbols, if anything does, and cut along it."""
    for line in lines:
        check_line_length(line, len(line.text.strip()), _MAX_CHARACTERS_A_TILE)
    lines = [Line(n, text if text.isascii() else _MODIFIERS.sub("", text)) for n, text in lines]
    lines = without_axes(lines)
    if separator := _separator(lines):
        vocabulary = Vocabulary()
        rows = [vocabulary.row(line, _cells(line.text, separator)).rstrip() for line in lines]
        return replace(_grid(lines, rows), stand_ins=vocabulary.stand_ins)
    rows = _with_narrow_spaces([line.text.rstrip() for line in lines])
    grid = _grid(lines, rows, max_tile_width=2)
    gaps = grid.codes[:, 1::2]
    if gaps.size and np.isin(gaps, (MISSING, ord(" "))).all():
        return replace(grid, codes=grid.codes[:, ::2], tile_width=2)
    return grid


def _with_narrow_spaces(rows: list[str]) -> list[str]:
    """Among emoji, which are two columns wide, a tile of blank floor takes two spaces."""
    is_wide = any(unicodedata.east_asian_width(it) == "W" for it in rows[0].strip()[:1])
    if is_wide and not any(" " in row.replace("  ", "") for row in rows):
        return [row.replace("  ", " ") for row in rows]
    return rows


def _separator(lines: list[Line]) -> str | None:
    for separator in symbols.SEPARATORS:
        if all(separator in line.text.strip() for line in lines):
            return separator
    sample = lines[:: len(lines) // _SAMPLE_LINES + 1]
    return " " if _is_spaced_out(sample) else None


def _is_spaced_out(lines: list[Line]) -> bool:
    """Whether every line is the same number of cells, however many spaces part them."""
    count, cells = len(lines[0].text.split()), set()
    for line in lines:
        if count < 2 or len(words := line.text.split()) != count:
            return False
        cells.update(words)
    wide = [cell for cell in cells if len(cell) > 1]
    # A line such as "111 11" is walls of ones with blank floor, and not two numbers.
    are_runs = wide and set("".join(cells)) <= set("123" + symbols.MAYBE_ENDS)
    return not are_runs and all(map(VALUE.fullmatch, wide))


def _cells(text: str, separator: str) -> list[str]:
    if separator == " ":
        return text.split()
    text = text if separator == "\t" else text.strip()
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def _grid(lines: list[Line], rows: list[str], max_tile_width: int = 1) -> SymbolGrid:
    """The rows without their common margin, be it indentation or empty columns."""
    if not any(rows):
        raise MazeError("There is no maze in the file.")
    margin = min(len(row) - len(row.lstrip()) for row in rows if row)
    rows = [row[margin:] for row in rows]
    check_size(math.ceil(max(map(len, rows)) / max_tile_width), len(rows))
    return replace(SymbolGrid.of(lines, rows), indent=margin)
