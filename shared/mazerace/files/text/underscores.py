"""Drawings with a line for each row of cells: a bar beside a cell, an underscore below it."""

import re

import numpy as np

from mazerace.files.fences import fenced
from mazerace.files.sketch import Line, Sketch
from mazerace.files.text import line_art
from mazerace.grid import Position

_TOP_WALL = re.compile(r"[\s.,SE]*+_[\s.,_SE]*+")


def is_underscores(lines: list[Line]) -> bool:
    has_top_wall = _TOP_WALL.fullmatch(lines[0].text) is not None
    return has_top_wall and 2 * sum("|" in line.text for line in lines) >= len(lines)


def sketch_underscores(lines: list[Line]) -> Sketch:
    grid = line_art.characters(lines)
    line_art.refuse_misfits(grid, grid.mask("|_," + line_art.ON_THE_FLOOR))
    bars, underscores = grid.mask("|"), grid.mask("_")
    cols = line_art.posts_among(bars)
    if cols[1] - cols[0] == 1:
        line_art.refuse_misfits(grid, ~bars | ((np.arange(bars.shape[1]) - cols[0]) % 2 == 0))
    underscores[:, cols] = False  # where they only join one underscore to the next
    across = np.logical_or.reduceat(underscores[:, : cols[-1]], cols[:-1], axis=1)

    def tile_of(place: Position) -> Position:
        return max(2 * place[0] - 1, 0), line_art.tile_at(cols, place[1])

    return line_art.sketch_art(grid, fenced(across, bars[1:, cols]), tile_of)
