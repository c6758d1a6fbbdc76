"""Grids of symbols, one a tile."""

from dataclasses import replace

import numpy as np

from mazerace.files import symbols
from mazerace.files.ends import marked, tips_of
from mazerace.files.sketch import Asked, Line, Sketch
from mazerace.files.text.legend import Legend, legend_of
from mazerace.files.text.tiles import MISSING, SymbolGrid, cut
from mazerace.maze import MazeError, Position, Walls, check_size, count_neighbours


def sketch_grid(lines: list[Line], asked: Asked) -> Sketch:
    grid = cut(lines)
    present = grid.symbols()
    if asked.wall is None:
        legend = legend_of(grid, asked.ends_given)
    else:
        # --wall is for other people's symbols, among which a C may be a coin or a crate.
        legend = Legend(grid.as_symbols(asked.wall), floor=symbols.CHECKPOINT)
        if present.isdisjoint(legend.wall):
            raise MazeError(f"The wall symbol {asked.wall!r} given with --wall is not in the maze.")

    walls, on_floor = grid.mask(legend.wall), present - set(legend.wall)
    visible_floor = symbols.FLOORS + symbols.DIGITS + (legend.floor if legend.is_guess else "")
    if " " not in present and on_floor & set(visible_floor):
        # Editors trim trailing spaces, so a short line ends in floor, unless floor isn't blank.
        walls |= grid.codes == MISSING
    if is_double_width(walls) and _can_be_halved(grid, present):
        grid, walls = _halved(grid), walls[:, ::2]
    check_size(walls.shape[1], walls.shape[0])

    marks = _marks(grid, on_floor - set(legend.floor + legend.trail))
    marks |= {usual: marked(grid.mask(symbol), symbol) for symbol, usual in legend.ends.items()}
    if legend.trail and not marks:
        marks[symbols.STAR] = tips_of(grid.mask(legend.trail))
    return Sketch.of(walls, grid.locate, marks, (legend.in_words(grid),) * legend.is_guess)


def is_double_width(walls: Walls) -> bool:
    """Whether a walled maze has every wall two characters wide, as is done to get square tiles."""
    paired = walls.shape[1] % 2 == 0 and np.array_equal(walls[:, ::2], walls[:, 1::2])
    return paired and walls.shape[1] >= 6 and bool(walls[:, 0].mean() > 0.5)


def _can_be_halved(grid: SymbolGrid, present: set[str]) -> bool:
    """Not if a pair of characters holds two different marks."""
    if grid.tile_width > 1 or symbols.NARROW_FLOOR in present:
        return False
    is_mark = grid.mask(symbols.MAYBE_ENDS)
    differ = grid.codes[:, ::2] != grid.codes[:, 1::2]
    return not (is_mark[:, ::2] & is_mark[:, 1::2] & differ).any()


def _halved(grid: SymbolGrid) -> SymbolGrid:
    """Of each pair of characters, keep the one that says more."""
    right_says_more = grid.mask(symbols.MAYBE_ENDS)[:, 1::2]
    right_says_more |= grid.mask(" ")[:, ::2]
    codes = np.where(right_says_more, grid.codes[:, 1::2], grid.codes[:, ::2])
    return replace(grid, codes=codes, tile_width=2)


def _marks(grid: SymbolGrid, on_floor: set[str]) -> dict[str, list[Position]]:
    markers = on_floor & symbols.MARKERS
    if {symbols.PACMAN, symbols.PELLET, " "} <= on_floor:
        markers.add(symbols.PELLET)
    marks = {marker: marked(grid.mask(marker), marker) for marker in markers}
    if symbols.STAR in on_floor and markers <= {symbols.CHECKPOINT}:
        stars = grid.mask(symbols.STAR)
        # Of a path drawn in stars, only its tips are ends.
        marks[symbols.STAR] = marked(stars & (count_neighbours(stars) <= 1), symbols.STAR)
    return {marker: places for marker, places in marks.items() if places}
