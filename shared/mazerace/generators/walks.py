"""Generators that walk from cell to cell: the backtracker and Wilson's algorithm.

Cells are numbered in reading order, with a spare one after each row and a spare row at the end.
A step off the grid lands on a spare cell (by negative index at the top), so needs no bounds check.
"""

from array import array
from itertools import chain, permutations

import numpy as np

from mazerace.generators.generation_steps import GenerationSteps, Tiles, closed_cells
from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import Progress

_OUTSIDE, _UNVISITED, _JOINED = 0, 1, 2


def backtracker(width: int, height: int, rng: SeededRandom, progress: Progress) -> GenerationSteps:
    """Walk to a random unvisited cell; where there is none, back up. Makes long corridors."""
    across, down, line = width // 2, height // 2, width // 2 + 1
    is_unvisited = _unvisited_cells(across, down)
    row, col = divmod(next(rng.rolls(across * down)), across)
    cell = row * line + col
    is_unvisited[cell] = 0
    way_back: list[int] = []
    left, entered = array("i"), array("i")
    for orders in rng.picks(list(permutations((1, -1, line, -line)))):
        for first, second, third, fourth in orders:
            if (
                is_unvisited[onward := cell + first]
                or is_unvisited[onward := cell + second]
                or is_unvisited[onward := cell + third]
                or is_unvisited[onward := cell + fourth]
            ):
                is_unvisited[onward] = 0
                way_back.append(cell)
                left.append(cell)
                entered.append(onward)
                cell = onward
            elif way_back:
                cell = way_back.pop()
            else:
                return GenerationSteps(closed_cells(width, height), _between(left, entered, width))
        progress(len(entered) / (across * down))
    raise AssertionError("the random numbers never run out")


def wilson(width: int, height: int, rng: SeededRandom, progress: Progress) -> GenerationSteps:
    """Join each cell to the maze by a loop-erased random walk. All mazes are equally likely."""
    across, down, line = width // 2, height // 2, width // 2 + 1
    state = _unvisited_cells(across, down)
    strides = chain.from_iterable(rng.picks((1, -1, line, -line)))
    # Keeping only the last way out of each cell is what erases the loops.
    way_out = [0] * len(state)
    left, entered = array("i"), array("i")
    # The first cell doesn't bias the maze, and walks reach the middle one soonest.
    state[down // 2 * line + across // 2] = _JOINED
    for row_start in range(0, down * line, line):
        for first in range(row_start, row_start + across):
            if state[first] != _UNVISITED:
                continue
            cell = first
            for stride in strides:
                way_out[cell] = stride
                if (found := state[onward := cell + stride]) == _UNVISITED:
                    cell = onward
                elif found != _OUTSIDE:
                    break
            cell = first
            while state[cell] == _UNVISITED:
                state[cell] = _JOINED
                left.append(cell)
                cell += way_out[cell]
                entered.append(cell)
        progress(len(left) / (across * down))
    return GenerationSteps(closed_cells(width, height), _between(left, entered, width))


def _unvisited_cells(across: int, down: int) -> list[int]:
    # Python indexes a list faster than bytes.
    return ([_UNVISITED] * across + [_OUTSIDE]) * down + [_OUTSIDE] * (across + 1)


def _between(cells: "array[int]", neighbours: "array[int]", width: int) -> Tiles:
    """The passages between pairs of cells."""
    line = width // 2 + 1
    one, other = np.asarray(cells), np.asarray(neighbours)
    rows = one // line + other // line
    return np.asarray((rows + 1) * width + (one + other - rows * line) + 1, dtype=np.intp)
