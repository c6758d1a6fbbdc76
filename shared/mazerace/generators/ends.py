"""Choosing a start and a goal."""

import numpy as np

from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import Position, Walls, apart, neighbours
from mazerace.maze import Maze
from mazerace.solver import Distances, distances, downhill

_CANDIDATES = 12
_GOALS_TRIED = 3
_MERIT_A_TEMPTATION = 20
_MOST_TILES_TO_MISLEAD = 2000
"""A larger maze misleads by itself, and its ways take too long to walk."""


def corners(walls: Walls) -> tuple[Position, Position]:
    """The cells nearest to the top left and the bottom right."""
    top_left, bottom_right = (1, 1), (walls.shape[0] - 2, walls.shape[1] - 2)
    if not walls[top_left] and not walls[bottom_right]:
        return top_left, bottom_right
    rows, cols = np.nonzero(~walls[1::2, 1::2])
    first, last = np.argmin(rows + cols), np.argmax(rows + cols)
    return _cell(rows[first], cols[first]), _cell(rows[last], cols[last])


def ends_far_apart(walls: Walls, rng: SeededRandom) -> tuple[Position, Position]:
    """For a maze that is still to be carved: two cells anywhere, but not close together."""
    cells = _some_cells(walls, 2 * _CANDIDATES // 3, rng)
    start = cells[0]
    return start, max(cells, key=lambda it: apart(it, start))


def ends_of_long_way(
    walls: Walls, rng: SeededRandom, *, misleading: bool
) -> tuple[Position, Position]:
    """For a finished maze: two cells whose way is long, and far from a straight line."""
    best = (0, *corners(walls))
    for goal in _some_cells(walls, _GOALS_TRIED, rng):
        steps = distances(Maze(walls, goal, goal), goal)
        for start in _some_cells(walls, _CANDIDATES, rng):
            if steps[start] > 0:
                merit = 3 * steps.item(start) - apart(start, goal)
                if misleading and walls.size <= _MOST_TILES_TO_MISLEAD:
                    merit += _MERIT_A_TEMPTATION * _temptations(steps, start, goal)
                best = max(best, (merit, start, goal))
    return best[1:]


def _temptations(steps: Distances, start: Position, goal: Position) -> int:
    """How often the right way leads away from the goal while a wrong one heads for it."""
    count, before, here = 0, start, start
    for onward in downhill(steps, start):
        wrong = (it for it in neighbours(here) if it != before and steps[it] > steps[here])
        is_away = apart(onward, goal) > apart(here, goal)
        count += is_away and any(apart(it, goal) < apart(here, goal) for it in wrong)
        before, here = here, onward
    return count


def _some_cells(walls: Walls, count: int, rng: SeededRandom) -> list[Position]:
    rows, cols = np.nonzero(~walls[1::2, 1::2])
    return [_cell(rows[it], cols[it]) for it in rng.raw(count) % np.uint64(rows.size)]


def _cell(row: np.intp, col: np.intp) -> Position:
    return 2 * int(row) + 1, 2 * int(col) + 1
