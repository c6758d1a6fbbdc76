"""Line drawings: posts joined by dashes and bars. N cells become 2N+1 tiles."""

import re

import numpy as np

from mazerace.files.sketch import Line, Sketch
from mazerace.files.text import line_art
from mazerace.grid import MazeError, check_size

_POSTS = "+O"
_LINE_OF_POSTS = re.compile(r"\s*[+oO][^+oO]+[+oO]")


def is_drawing(lines: list[Line]) -> bool:
    return _LINE_OF_POSTS.match(lines[0].text) is not None and "-" in lines[0].text


def sketch_drawing(lines: list[Line]) -> Sketch:
    lines = _in_turn(lines)
    grid = line_art.characters(lines)
    posts = np.flatnonzero(grid.mask(_POSTS)[0])
    check_size(2 * posts.size - 1, len(lines))
    rows, cols = np.ogrid[: len(lines), : grid.codes.shape[1]]
    on_post_col, on_post_row = np.isin(cols, posts), rows % 2 == 0
    fits = grid.mask(line_art.ON_THE_FLOOR) | (grid.mask(_POSTS) & on_post_col & on_post_row)
    fits |= (grid.mask("|") & on_post_col) | (grid.mask("-") & on_post_row & (cols < posts[-1]))
    line_art.refuse_misfits(grid, fits)

    # Each tile covers a post's column, or the columns from there to the next post.
    first_cols = np.column_stack([posts, posts + 1]).ravel()[:-1]
    walls = np.logical_or.reduceat(grid.mask(_POSTS + "-|"), first_cols, axis=1)
    return line_art.sketch_art(grid, walls, lambda at: (at[0], line_art.tile_at(posts, at[1])))


def _in_turn(lines: list[Line]) -> list[Line]:
    """Puts back each row of cells that has no bar in it, and so was dropped as a blank line."""
    rows: list[Line] = []
    for line in lines:
        if _LINE_OF_POSTS.match(line.text) and len(rows) % 2:
            rows.append(Line(line.number - 1, ""))
        is_cells = set(line.text).isdisjoint("+oO")
        if is_cells != len(rows) % 2 or (is_cells and line is lines[-1]):
            raise MazeError(f"Line {line.number} is out of turn: posts and cells alternate.")
        rows.append(line)
    return rows
