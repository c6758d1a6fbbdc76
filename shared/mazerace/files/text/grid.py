"""Grids of symbols, one a tile."""

from dataclasses import replace

import numpy as np

from mazerace.drawing.text import NARROW_FLOOR, tile_width
from mazerace.files import symbols
from mazerace.files.ends import marked, tips_of
from mazerace.files.sketch import Line, ReadOptions, Sketch
from mazerace.files.text.legend import Legend, legend_of
from mazerace.files.text.tiles import MISSING, SymbolGrid, cut
from mazerace.grid import MazeError, Position, Walls, check_size, count_neighbours


def sketch_grid(lines: list[Line], options: ReadOptions) -> Sketch:
    grid = cut(lines)
    present = grid.symbols()
    given = options.wall
    if given is None:
        legend = legend_of(grid, options.ends_given)
    else:
        # --wall is for other people's symbols, among which a C may be a coin or a crate.
        legend = Legend(grid.as_symbols(given), floor=symbols.CHECKPOINT)
        if present.isdisjoint(legend.wall):
            raise MazeError(f"The wall symbol {given!r} given with --wall is not in the maze.")

    walls, on_floor = grid.mask(legend.wall), present - set(legend.wall)
    visible_floor = symbols.FLOORS + symbols.DIGITS + (legend.floor if legend.is_guess else "")
    if " " not in present and on_floor & set(visible_floor):
        # Editors trim trailing spaces, so a short line ends in floor, unless floor isn't blank.
        walls |= grid.codes == MISSING
    marks_used = symbols.MAYBE_ENDS + legend.trail + "".join(legend.ends)
    width = 1 if grid.tile_width > 1 or NARROW_FLOOR in present else tile_width(walls)
    if _is_widened(walls, width) and (narrowed := _narrowed(grid, width, marks_used)):
        grid, walls = narrowed, walls[:, ::width]
    check_size(walls.shape[1], walls.shape[0])

    marks = _marks(grid, on_floor - set(legend.floor + legend.trail))
    marks |= {usual: marked(grid.mask(symbol), symbol) for symbol, usual in legend.ends.items()}
    if legend.trail and not marks and (tips := tips_of(grid.mask(legend.trail))):
        marks[symbols.STAR] = tips
    guesses = (legend.in_words(grid),) if legend.is_guess else ()
    return Sketch.of(walls, grid.locate, marks, guesses)


def _is_widened(walls: Walls, width: int) -> bool:
    """Whether some corridor is just `width` across, and the rows are not repeated to match."""
    tiles = walls[:, ::width]
    has_corridor = (tiles[:, :-2] & ~tiles[:, 1:-1] & tiles[:, 2:]).any()
    return bool(has_corridor) and not np.array_equal(walls, walls[::width].repeat(width, axis=0))


def _narrowed(grid: SymbolGrid, width: int, marks_used: str) -> SymbolGrid | None:
    """Make each `width` characters one tile, unless that would put two different marks in any."""
    marks = (grid.codes * grid.mask(marks_used)).reshape(-1, width)
    if ((marks != 0) & (marks != marks.max(axis=1, keepdims=True))).any():
        return None
    # Keep a mark if there is one, and a blank only if all are.
    priority = grid.mask(marks_used).astype(np.int8) - grid.mask(" " + chr(MISSING))
    by_tile = len(grid.codes), -1, width
    kept = priority.reshape(by_tile).argmax(axis=2, keepdims=True)
    codes = np.take_along_axis(grid.codes.reshape(by_tile), kept, axis=2)[..., 0]
    return replace(grid, codes=codes, tile_width=width)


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
