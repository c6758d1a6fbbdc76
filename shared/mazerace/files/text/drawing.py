"""Line drawings: posts joined by dashes and bars. N cells become 2N+1 tiles."""

import re
from dataclasses import replace

import numpy as np

from mazerace.files.sketch import Line, Sketch, check_line_length
from mazerace.files.text import line_art
from mazerace.files.text.tiles import SymbolGrid
from mazerace.grid import MazeError, check_size

_POSTS = "+O"
_LINE_OF_POSTS = re.compile(r"\s*[+oO][^+oO]+[+oO]")


def is_drawing(lines: list[Line]) -> bool:
    return _LINE_OF_POSTS.match(lines[0].text) is not None and "-" in lines[0].text


def sketch_drawing(lines: list[Line]) -> Sketch:
    lines = _with_open_rows_restored(lines)
    top = lines[0].text.rstrip()
    check_line_length(lines[0], len(top), line_art.MAX_CELL_WIDTH)
    indent = len(top) - len(top.lstrip())
    posts = [col for col, symbol in enumerate(top[indent:]) if symbol in "+oO"]
    check_size(2 * len(posts) - 1, len(lines))
    end = indent + posts[-1] + 1
    for row, line in enumerate(lines):
        has_posts = not set(line.text).isdisjoint("+oO")
        if has_posts != (row % 2 == 0) or (line is lines[-1] and not has_posts):
            raise MazeError(f"Line {line.number} is out of turn: posts and cells alternate.")
        if line.text[:indent].strip() or line.text[end:].strip():
            raise MazeError(f"Line {line.number} sticks out past the posts of the first line.")
    grid = replace(SymbolGrid.of(lines, [text[indent:end] for _, text in lines]), indent=indent)

    on_post_col = np.isin(np.arange(grid.codes.shape[1]), posts)
    on_post_row = np.arange(len(lines))[:, np.newaxis] % 2 == 0
    fits = grid.mask(line_art.ON_THE_FLOOR) | (grid.mask(_POSTS) & on_post_col & on_post_row)
    fits |= (grid.mask("|") & on_post_col) | (grid.mask("-") & on_post_row)
    line_art.refuse_misfits(grid, fits)

    # Each tile covers a post's column, or the columns from there to the next post.
    first_cols = np.array([col for post in posts for col in (post, post + 1)][:-1])
    walls = np.logical_or.reduceat(grid.mask(_POSTS + "-|"), first_cols, axis=1)
    cols = np.array(posts)
    return line_art.sketch_art(grid, walls, lambda at: (at[0], line_art.tile_at(cols, at[1])))


def _with_open_rows_restored(lines: list[Line]) -> list[Line]:
    """Put back each row of cells that has no bar in it, and so was dropped as a blank line."""
    restored = lines[:1]
    for line in lines[1:]:
        if _LINE_OF_POSTS.match(line.text) and len(restored) % 2:
            restored.append(Line(line.number - 1, ""))
        restored.append(line)
    return restored
