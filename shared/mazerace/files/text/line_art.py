"""What drawings made of lines share: evenly spaced posts, and marks between them."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from mazerace.files import symbols
from mazerace.files.ends import marked
from mazerace.files.sketch import Line, Sketch, check_line_length
from mazerace.files.text.tiles import MISSING, SymbolGrid
from mazerace.grid import MazeError, Position, Walls

MAX_CELL_WIDTH = 8
ON_THE_FLOOR = symbols.MAYBE_ENDS + symbols.TRAILS + " " + chr(MISSING)

Places = NDArray[np.intp]


def characters(lines: list[Line]) -> SymbolGrid:
    rows = [line.text.rstrip().expandtabs() for line in lines]
    for line, row in zip(lines, rows, strict=True):
        check_line_length(line, len(row), MAX_CELL_WIDTH)
    return SymbolGrid.of(lines, rows)


def posts_among(upright_lines: NDArray[np.bool_]) -> Places:
    """The columns of the posts: evenly spaced, and including each that has an upright line."""
    used = np.flatnonzero(upright_lines.any(axis=0))
    if used.size < 2:
        raise MazeError("The drawing's lines enclose no cell.")
    return np.arange(used[0], used[-1] + 1, np.gcd.reduce(np.diff(used)))


def refuse_misfits(grid: SymbolGrid, fits: NDArray[np.bool_]) -> None:
    if not fits.all():
        row, col = divmod(int(fits.argmin()), fits.shape[1])
        raise MazeError(
            f"The {chr(grid.codes[row, col])!r} at {grid.locate((row, col))} "
            "does not fit the drawing's posts and lines."
        )


def tile_at(posts: Places, place: float) -> int:
    """The tile at a character's row or column: even on a post, and odd between two posts."""
    passed = int(np.searchsorted(posts, place, "left") + np.searchsorted(posts, place, "right"))
    return min(max(passed - 1, 0), 2 * posts.size - 2)


def sketch_art(grid: SymbolGrid, walls: Walls, tile_of: Callable[[Position], Position]) -> Sketch:
    """`tile_of` gives the tile that a character stands on."""
    places = {it: marked(grid.mask(it), it) for it in grid.symbols() & symbols.MARKERS}
    # One or two stars are ends. More are a drawn solution, which is ignored.
    stars = grid.mask(symbols.STAR)
    if set(places) <= {symbols.CHECKPOINT} and 0 < stars.sum() <= 2:
        places[symbols.STAR] = marked(stars, symbols.STAR)
    written_at = {tile_of(place): place for found in places.values() for place in found}
    for tile in written_at:
        walls[tile] = False

    def locate(tile: Position) -> str:
        return grid.locate(written_at[tile]) if tile in written_at else f"tile {tile[0]},{tile[1]}"

    marks = {symbol: sorted(set(map(tile_of, found))) for symbol, found in places.items()}
    return Sketch.of(walls, locate, marks)
