"""Generators that walk from cell to cell: the backtracker and Wilson's algorithm.

Cells are numbered in reading order, with a spare one after each row and a spare row at the end.
Those catch every step off the grid, by negative index at the top.
"""

from array import array
from itertools import chain, permutations

import numpy as np

from mazerace.generators.dice import Dice
from mazerace.generators.work import Tiles, Work, closed_cells
from mazerace.grid import Progress

_OUTSIDE, _FRESH, _JOINED = 0, 1, 2


def backtracker(width: int, height: int, dice: Dice, progress: Progress) -> Work:
    """Walk to a random fresh cell; where there is none, back up. Makes long corridors."""
    across, down, line = width // 2, height // 2, width // 2 + 1
    is_fresh = _fresh_cells(across, down)
    row, col = divmod(next(dice.rolls(across * down)), across)
    cell = row * line + col
    is_fresh[cell] = 0
    way_back: list[int] = []
    left, entered = array("i"), array("i")
    for orders in dice.picks(list(permutations((1, -1, line, -line)))):
        for first, second, third, fourth in orders:
            if (
                is_fresh[onward := cell + first]
                or is_fresh[onward := cell + second]
                or is_fresh[onward := cell + third]
                or is_fresh[onward := cell + fourth]
            ):
                is_fresh[onward] = 0
                way_back.append(cell)
                left.append(cell)
                entered.append(cell := onward)
            elif way_back:
                cell = way_back.pop()
            else:
                return Work(closed_cells(width, height), _between(left, entered, width))
        progress(len(entered) / (across * down))
    raise AssertionError("the dice never run out")


def wilson(width: int, height: int, dice: Dice, progress: Progress) -> Work:
    """Join each cell to the maze by a loop-erased random walk. All mazes are equally likely."""
    across, down, line = width // 2, height // 2, width // 2 + 1
    state = _fresh_cells(across, down)
    strides = chain.from_iterable(dice.picks((1, -1, line, -line)))
    # Keeping only the last way out of each cell is what erases the loops.
    way_out = [0] * len(state)
    left, entered = array("i"), array("i")
    # Any root is fair, and walks find the middle soonest.
    state[down // 2 * line + across // 2] = _JOINED
    for row_start in range(0, down * line, line):
        for first in range(row_start, row_start + across):
            if state[cell := first] != _FRESH:
                continue
            for stride in strides:
                way_out[cell] = stride
                if (found := state[onward := cell + stride]) == _FRESH:
                    cell = onward
                elif found != _OUTSIDE:
                    break
            cell = first
            while state[cell] == _FRESH:
                state[cell] = _JOINED
                left.append(cell)
                entered.append(cell := cell + way_out[cell])
        progress(len(left) / (across * down))
    return Work(closed_cells(width, height), _between(left, entered, width))


def _fresh_cells(across: int, down: int) -> list[int]:
    # Python indexes a list faster than bytes.
    return ([_FRESH] * across + [_OUTSIDE]) * down + [_OUTSIDE] * (across + 1)


def _between(cells: "array[int]", neighbours: "array[int]", width: int) -> Tiles:
    """The passages between pairs of cells."""
    line = width // 2 + 1
    one, other = np.asarray(cells), np.asarray(neighbours)
    rows = one // line + other // line
    return np.asarray((rows + 1) * width + (one + other - rows * line) + 1, dtype=np.intp)
