"""Choosing a start and a goal."""

import numpy as np

from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import Position, Walls
from mazerace.maze import Maze
from mazerace.solver import distances

_CANDIDATES = 12
_STARTS_TRIED = 3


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
    return start, max(cells, key=lambda it: abs(it[0] - start[0]) + abs(it[1] - start[1]))


def ends_of_long_way(walls: Walls, rng: SeededRandom) -> tuple[Position, Position]:
    """For a finished maze: two cells whose way is long, and far from a straight line."""
    best = (0, *corners(walls))
    for start in _some_cells(walls, _STARTS_TRIED, rng):
        steps = distances(Maze(walls, start, start), start)
        for goal in _some_cells(walls, _CANDIDATES, rng):
            straight = abs(goal[0] - start[0]) + abs(goal[1] - start[1])
            if steps[goal] > 0:
                best = max(best, (3 * steps.item(goal) - straight, start, goal))
    return best[1:]


def _some_cells(walls: Walls, count: int, rng: SeededRandom) -> list[Position]:
    rows, cols = np.nonzero(~walls[1::2, 1::2])
    return [_cell(rows[it], cols[it]) for it in rng.raw(count) % np.uint64(rows.size)]


def _cell(row: np.intp, col: np.intp) -> Position:
    return 2 * int(row) + 1, 2 * int(col) + 1
