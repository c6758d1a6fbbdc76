"""Working out what a grid's symbols mean, from convention and from their positions."""

from dataclasses import dataclass, field

import numpy as np

from mazerace.files import symbols
from mazerace.files.ends import border_of, gap_count, tips_of
from mazerace.files.text.tiles import SymbolGrid
from mazerace.grid import MazeError

_BORDER_SHARE = 0.75
_FEWEST_IF_COMMON = 3
"""A rarer symbol may be a typing mistake, so it is never taken as floor or a solution."""
_FEWEST_IF_A_MARK = 8
_MOST_CODES = 4
_STARTS = "".join(pair[0] for pair in symbols.END_PAIRS)
_OPEN_GROUND_AS_WRITTEN = "_*SG&C"


@dataclass
class Legend:
    wall: str
    floor: str = ""
    """A floor symbol other than the usual ones."""
    trail: str = ""
    ends: dict[str, str] = field(default_factory=dict)
    """Unusual marks, and the usual ones that they stand for."""
    is_guess: bool = False

    def in_words(self, grid: SymbolGrid) -> str:
        roles = [(self.wall, "wall"), (self.floor, "floor"), (self.trail, "a solution")]
        for symbol, usual in self.ends.items():
            roles.append((symbol, "the start" if usual in _STARTS else "the goal"))
        taken = [f"{' and '.join(map(grid.as_written, it))} as {role}" for it, role in roles if it]
        return f"Took {', '.join(taken)}. If that is wrong, name the wall symbols with --wall."


def legend_of(grid: SymbolGrid, ends_given: bool) -> Legend:
    counts = grid.counts()
    rim = _border_wall(grid, counts)
    wall = _wall(grid, counts, rim, ends_given)
    legend = Legend(wall)
    usual = symbols.FLOORS + symbols.MAYBE_ENDS + (symbols.DIGITS if wall in symbols.DIGITS else "")
    others = {it: count for it, count in counts.items() if it not in wall}
    if others and set(others).isdisjoint(set(usual) - set(symbols.MAYBE_ENDS)):
        commonest = max(others, key=others.__getitem__)
        if commonest != symbols.STAR and _is_common(commonest, counts):
            legend.floor = commonest
    unknown = [it for it in others if it not in usual + legend.floor]
    has_many_twos = counts.get("2", 0) >= _FEWEST_IF_COMMON
    if has_many_twos and "2" not in wall + legend.floor and not ends_given:
        unknown.append("2")
    _assign_roles(legend, grid, counts, unknown)

    is_conventional = wall in symbols.WALLS or (wall in "*01" and _is_walled_in(grid, wall, counts))
    legend.is_guess = not is_conventional or bool(legend.floor or legend.trail or legend.ends)
    return legend


def _is_common(symbol: str, counts: dict[str, int]) -> bool:
    return counts[symbol] >= (_FEWEST_IF_A_MARK if symbol in symbols.MARKERS else _FEWEST_IF_COMMON)


def _is_walled_in(grid: SymbolGrid, wall: str, counts: dict[str, int]) -> bool:
    """Whether `wall` surely encloses the maze. Zeros round a 0/1 matrix may be open ground."""
    walls = grid.mask(wall)
    has_corners = walls[[0, 0, -1, -1], [0, -1, 0, -1]].all()
    return bool(gap_count(walls) <= 2 and has_corners) and not (wall == "0" and "1" in counts)


def _border_wall(grid: SymbolGrid, counts: dict[str, int]) -> str:
    """What nearly all of the border is made of, unless that is plainly no wall."""
    border = grid.codes[border_of(grid.codes.shape)]
    strokes = "".join(it for it in symbols.STROKES if it in counts) if "|" in counts else ""
    for rim in (strokes, chr(np.bincount(border).argmax())):
        if np.isin(border, list(map(ord, rim))).mean() >= _BORDER_SHARE and rim[0] in counts:
            is_wall = rim not in symbols.FLOORS and (rim == strokes or _is_common(rim, counts))
            return rim if is_wall and (rim != symbols.STAR or _stars_are_walls(grid)) else ""
    return ""


def _wall(grid: SymbolGrid, counts: dict[str, int], rim: str, ends_given: bool) -> str:
    if rim not in symbols.DIGITS:
        return rim
    candidates = [it for it in symbols.WALLS if it in counts]
    if "1" not in counts and _stars_are_walls(grid):
        candidates.append(symbols.STAR)
    has_floor = not set(counts).isdisjoint(symbols.FLOORS)
    is_floor_all_round = rim == "0" and not has_floor and "1" not in counts
    if candidates and (not rim or is_floor_all_round):
        return max(candidates, key=lambda it: (it != symbols.STAR, counts[it]))
    if "1" in counts:
        return _wall_digit(grid, counts, ends_given)
    common = [it for it in counts if it not in symbols.KNOWN and _is_common(it, counts)]
    if "0" in counts:
        return "0" if rim or not common else max(common, key=counts.__getitem__)
    return next((it for it in symbols.LIKELY_WALLS if it in common), "")


def _stars_are_walls(grid: SymbolGrid) -> bool:
    """Stars are wall unless they are two ends, or a solution that joins the marked tiles."""
    if grid.mask(symbols.STAR).sum() <= 2:
        return False
    is_tour = grid.mask(symbols.CHECKPOINT).any() and grid.mask(_OPEN_GROUND_AS_WRITTEN).all()
    return not (is_tour or tips_of(grid.mask(symbols.MAYBE_ENDS)))


def _wall_digit(grid: SymbolGrid, counts: dict[str, int], ends_given: bool) -> str:
    """A border of zeros makes 0 the wall; it may have the two gaps that are its only ends."""
    border = border_of(grid.codes.shape)
    zeros, ones = (int((grid.mask(digit) & border).sum()) for digit in symbols.DIGITS)
    marks = set(counts) - {symbols.CHECKPOINT}
    has_ends = ends_given or not marks.isdisjoint(symbols.MAYBE_ENDS)
    return "0" if zeros > ones and (ones == 0 or (ones == 2 and not has_ends)) else "1"


def _assign_roles(
    legend: Legend, grid: SymbolGrid, counts: dict[str, int], unknown: list[str]
) -> None:
    """Each symbol that is left must be part of a solution, or an end that is otherwise missing."""
    if not unknown:
        return
    taken = {*legend.wall, *legend.floor, *unknown, symbols.CHECKPOINT}
    marks = sorted(symbols.MARKERS & set(counts) - taken)
    line = grid.mask("".join(unknown + marks))
    tips = tips_of(line) if sum(counts[it] for it in unknown) >= _FEWEST_IF_COMMON else []
    at_tips = [chr(grid.codes[tip]) for tip in tips]
    singles = [it for it in unknown if counts[it] == 1 and (it in at_tips or not tips)]
    if singles and len(singles) + len(marks) == 2:
        singles.sort(key=lambda it: grid.mask(it).argmax())
        singles.sort(key=lambda it: (it in symbols.LIKELY_GOALS) - (it in symbols.LIKELY_STARTS))
        pair = next((pair for pair in symbols.END_PAIRS if set(marks) <= set(pair)), "")
        legend.ends = dict(zip(singles, (it for it in pair if it not in marks), strict=False))
    left = [it for it in unknown if it not in legend.ends]
    # A solution stops at the border or at a mark. Any other line is more likely a second wall.
    border = border_of(line.shape)
    if tips and all(border[tip] or it not in left for tip, it in zip(tips, at_tips, strict=True)):
        legend.trail = "".join(left)
    elif left := [it for it in left if it not in symbols.MARKERS]:
        raise _unexplained(grid, legend.wall, min(left))


def _unexplained(grid: SymbolGrid, wall: str, symbol: str) -> MazeError:
    if len(grid.symbols() & {*"456789ABCDEF", *grid.stand_ins.values()}) > _MOST_CODES:
        return MazeError(
            "The file seems to give each cell's walls as a number, which can't be read: save it as "
            "rows of 0 and 1. If its numbers are tiles, name the wall symbols with --wall."
        )
    if wall and symbol in symbols.WALLS + symbols.DIGITS:
        one, other = (f"{grid.as_written(it)} ({grid.first(it)})" for it in (wall[0], symbol))
        return MazeError(
            f"Both {one} and {other} could be wall: name the wall symbols with --wall."
        )
    return MazeError(
        f"The symbol {grid.as_written(symbol)} at {grid.first(symbol)} has no known meaning: "
        "name the wall symbols with --wall, and all others are floor."
    )
