"""Moving AI benchmark maps: a header, then a letter for each tile's terrain."""

import re

from mazerace.files.sketch import Sketch
from mazerace.files.text.lines import numbered
from mazerace.files.text.tiles import SymbolGrid
from mazerace.grid import MazeError, check_size

_HEADER = re.compile(
    r"^[ \t]*type[ \t]+\w+\s+((?:(?:height|width)[ \t]+\d{1,18}\s+){2})map\b",
    re.IGNORECASE | re.MULTILINE,
)
_HEADER_WITHIN = 2000
_BLOCKED = "@OTW"
_PASSABLE = ".GS"


def sketch_movingai(text: str) -> Sketch | None:
    if not (header := _HEADER.search(text, endpos=_HEADER_WITHIN)):
        return None
    size = dict(re.findall(r"(\w+)\s+(\d+)", header[1].lower()))
    width, height = int(size.get("width", 0)), int(size.get("height", 0))
    check_size(width, height)

    header_lines = len(text[: header.end()].splitlines())
    lines = [line for line in numbered(text) if line.number > header_lines and line.text.strip()]
    rows = [line.text.strip() for line in lines]
    if not rows or len(rows) != height:
        raise MazeError(f"The header promises {height} rows, but the map has {len(rows)}.")
    if odd := [line.number for line in lines if len(line.text.strip()) != width]:
        raise MazeError(f"The header promises {width} columns, but line {odd[0]} differs.")
    grid = SymbolGrid.of(lines, rows)
    if unknown := grid.symbols() - set(_BLOCKED + _PASSABLE):
        raise MazeError(f"The {min(unknown)!r} at {grid.first(min(unknown))} is not a terrain.")
    return Sketch(grid.mask(_BLOCKED), grid.locate)
