"""Grids of symbols: deciding which is wall, and collecting the marks."""

from dataclasses import replace

import numpy as np

from mazerace.files import symbols
from mazerace.files.ends import border_of, marked
from mazerace.files.sketch import Line, Sketch
from mazerace.files.tiles import MISSING, SymbolGrid, cut
from mazerace.maze import MazeError, Position, Walls, check_size, count_neighbours


def sketch_grid(lines: list[Line], wall: str | None, ends_given: bool) -> Sketch:
    grid = cut(lines)
    present = grid.symbols()
    # --wall is for other people's symbols, among which a C may be a coin or a crate.
    not_marks = set() if wall is None else {symbols.CHECKPOINT}
    if wall is None:
        _refuse_strangers(grid, present)
        wall = _wall_symbol(grid, present, ends_given)
    elif present.isdisjoint(wall := wall.upper()):
        raise MazeError(f"The wall symbol {wall!r} given with --wall is not in the maze.")

    walls = grid.mask(wall)
    if " " not in present and (present - set(wall)) & set(symbols.FLOORS + symbols.DIGITS):
        # Editors trim trailing spaces, so a short line ends in floor, unless floor isn't blank.
        walls |= grid.codes == MISSING
    if is_double_width(walls) and _can_be_halved(grid, present):
        grid, walls = _halved(grid), walls[:, ::2]
    check_size(walls.shape[1], walls.shape[0])
    return Sketch.of(walls, grid.locate, _marks(grid, present - set(wall) - not_marks))


def _refuse_strangers(grid: SymbolGrid, present: set[str]) -> None:
    if strangers := present - symbols.KNOWN:
        stranger = min(strangers)
        raise MazeError(
            f"The symbol {stranger!r} at {grid.first(stranger)} has no known meaning: "
            "name the wall symbols with --wall, and all others are floor."
        )


def _wall_symbol(grid: SymbolGrid, present: set[str], ends_given: bool) -> str:
    candidates = [symbol for symbol in symbols.WALLS if symbol in present]
    digits = [digit for digit in symbols.DIGITS if digit in present]
    if digits:
        candidates.append(_wall_digit(grid, present, ends_given))
    if len(candidates) > 1:
        one, other = (s if s in present else digits[0] for s in candidates[:2])
        raise MazeError(
            f"Both {one!r} ({grid.first(one)}) and {other!r} ({grid.first(other)}) "
            "could be wall: name the wall symbols with --wall."
        )
    if candidates:
        return candidates[0]
    return "" if _stars_are_a_path(grid) else symbols.STAR


def _stars_are_a_path(grid: SymbolGrid) -> bool:
    """Whether the stars are just two ends, or with the marks make one unbranched line."""
    line = grid.mask(symbols.MAYBE_ENDS)
    links = count_neighbours(line)[line]
    is_unbranched = (links != 2).sum() == (links == 1).sum() == 2
    return bool(grid.mask(symbols.STAR).sum() <= 2 or is_unbranched)


def _wall_digit(grid: SymbolGrid, present: set[str], ends_given: bool) -> str:
    """A border of zeros makes 0 the wall; it may have the two gaps that are its only ends."""
    border = border_of(grid.codes.shape)
    zeros, ones = (int((grid.mask(digit) & border).sum()) for digit in symbols.DIGITS)
    has_ends = ends_given or not (present - {symbols.CHECKPOINT}).isdisjoint(symbols.MAYBE_ENDS)
    return "0" if zeros > ones and (ones == 0 or (ones == 2 and not has_ends)) else "1"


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
