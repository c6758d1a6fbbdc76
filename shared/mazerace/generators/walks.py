"""Generators that walk from cell to cell: the backtracker and Wilson's algorithm."""

from array import array
from itertools import permutations

import numpy as np

from mazerace.generators.dice import Dice
from mazerace.generators.work import Work, closed_cells
from mazerace.maze import Progress

_OUTSIDE, _FRESH, _JOINED = 0, 1, 2
_REPORT_EVERY = 1 << 14


def backtracker(width: int, height: int, dice: Dice, progress: Progress) -> Work:
    """Walk to a random fresh cell; where there is none, back up. Makes long corridors."""
    state, cells = _fresh_cells(width, height)
    orders = list(permutations((1, -1, width, -width)))
    rolls = dice.rolls(len(orders))
    opened = array("q")
    stack = [cells[next(dice.rolls(len(cells)))]]
    state[stack[0]] = _JOINED
    while stack:
        cell = stack[-1]
        for offset in orders[next(rolls)]:
            if state[onward := cell + 2 * offset] == _FRESH:
                state[onward] = _JOINED
                opened.append(cell + offset)
                stack.append(onward)
                if len(opened) % _REPORT_EVERY == 0:
                    progress(len(opened) / len(cells))
                break
        else:
            stack.pop()
    return Work(closed_cells(width, height), np.array(opened, dtype=np.intp))


def wilson(width: int, height: int, dice: Dice, progress: Progress) -> Work:
    """Join each cell to the maze by a loop-erased random walk. All mazes are equally likely."""
    state, cells = _fresh_cells(width, height)
    offsets = (1, -1, width, -width)
    strides = tuple(2 * offset for offset in offsets)
    rolls = dice.rolls(4)
    # Keeping only the last way out of each cell is what erases the loops.
    way_out = bytearray(len(state))
    opened = array("q")
    # Any root is fair, and walks find the middle soonest.
    state[(height // 2 | 1) * width + (width // 2 | 1)] = _JOINED
    for first in cells:
        cell = first
        while state[cell] == _FRESH:
            way = next(rolls)
            if state[onward := cell + strides[way]] != _OUTSIDE:
                way_out[cell] = way
                cell = onward
        cell = first
        while state[cell] == _FRESH:
            state[cell] = _JOINED
            opened.append(cell + offsets[way_out[cell]])
            cell += strides[way_out[cell]]
            if len(opened) % _REPORT_EVERY == 0:
                progress(len(opened) / len(cells))
    return Work(closed_cells(width, height), np.array(opened, dtype=np.intp))


def _fresh_cells(width: int, height: int) -> tuple[bytearray, "array[int]"]:
    """The state of every tile, and the cells' numbers."""
    is_cell = ~closed_cells(width, height)
    # One spare row catches strides off the bottom and, by negative index, off the top.
    state = bytearray(is_cell.tobytes() + bytes(width))
    return state, array("q", np.flatnonzero(is_cell).astype(np.int64).tobytes())
