"""Line drawings: posts joined by dashes and bars. N cells become 2N+1 tiles."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazerace.files import symbols
from mazerace.files.ends import marked
from mazerace.files.sketch import Line, Sketch
from mazerace.files.tiles import MISSING, SymbolGrid
from mazerace.maze import MAX_SIDE, MazeError, Position, check_size

_POSTS = "+O"
_LINE_OF_POSTS = re.compile(r"\s*[+oO][^+oO]+[+oO]")
_MAX_CELL_WIDTH = 8


def is_drawing(lines: list[Line]) -> bool:
    return _LINE_OF_POSTS.match(lines[0].text) is not None and "-" in lines[0].text


def sketch_drawing(lines: list[Line]) -> Sketch:
    lines = _with_open_rows_restored(lines)
    top = lines[0].text.rstrip()
    if len(top) > MAX_SIDE * _MAX_CELL_WIDTH:
        raise MazeError(f"Line {lines[0].number} is too long: the limit is {MAX_SIDE} tiles.")
    indent = len(top) - len(top.lstrip())
    posts = [col for col, symbol in enumerate(top[indent:]) if symbol in "+oO"]
    check_size(2 * len(posts) - 1, len(lines))
    end = indent + posts[-1] + 1
    for row, line in enumerate(lines):
        has_posts = not set(line.text).isdisjoint("+oO")
        if has_posts != (row % 2 == 0) or (line is lines[-1] and not has_posts):
            raise MazeError(
                f"Line {line.number} is out of turn: lines of posts and cells alternate."
            )
        if line.text[:indent].strip() or line.text[end:].strip():
            raise MazeError(f"Line {line.number} sticks out past the posts of the first line.")
    grid = replace(SymbolGrid.of(lines, [text[indent:end] for _, text in lines]), indent=indent)

    # Each tile covers a post's column, or the columns from there to the next post.
    first_cols = np.array([col for post in posts for col in (post, post + 1)][:-1])

    def tiles_with(wanted: str) -> NDArray[np.bool_]:
        return np.logical_or.reduceat(grid.mask(wanted), first_cols, axis=1)

    def locate(position: Position) -> str:
        return grid.locate((position[0], int(first_cols[position[1]])))

    _refuse_slips(grid, posts)
    walls = tiles_with(_POSTS + "-|")
    markers = grid.symbols() & set(symbols.MAYBE_ENDS)
    return Sketch.of(
        walls, locate, {marker: marked(tiles_with(marker), marker) for marker in markers}
    )


def _with_open_rows_restored(lines: list[Line]) -> list[Line]:
    """A row of cells with no bar in it was dropped as a blank line."""
    restored = lines[:1]
    for line in lines[1:]:
        if _LINE_OF_POSTS.match(line.text) and len(restored) % 2:
            restored.append(Line(line.number - 1, ""))
        restored.append(line)
    return restored


def _refuse_slips(grid: SymbolGrid, posts: list[int]) -> None:
    on_post_col = np.isin(np.arange(grid.codes.shape[1]), posts)
    on_post_row = np.arange(grid.codes.shape[0])[:, np.newaxis] % 2 == 0
    in_place = (
        (grid.codes == MISSING)
        | grid.mask(symbols.MAYBE_ENDS + " .")
        | (grid.mask("|") & on_post_col)
        | (grid.mask("-") & on_post_row)
        | (grid.mask(_POSTS) & on_post_col & on_post_row)
    )
    if not in_place.all():
        row, col = divmod(int(in_place.argmin()), in_place.shape[1])
        raise MazeError(
            f"The {chr(grid.codes[row, col])!r} at {grid.locate((row, col))} "
            "does not fit the drawing's posts and lines."
        )
