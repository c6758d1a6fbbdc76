"""Generators that walk from cell to cell: the backtracker and Wilson's algorithm.

Cells are numbered in reading order, with a spare one after each row and a spare row at the end.
A step off the grid lands on a spare cell (by negative index at the top), so needs no bounds check.
"""

from array import array
from itertools import permutations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazerace.generators.generation_steps import GenerationSteps, Tiles, closed_cells
from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import Progress

_OUTSIDE, _UNVISITED, _JOINED = 0, 1, 2
# How many strides are taken at a time: by Python, by numpy at first, and by numpy after that.
_SHORT_STRETCH, _MIDDLE_STRETCH, _LONG_STRETCH = 64, 512, 4096
# Across a narrower grid, a walk meets the edge too often for numpy to be quicker.
_LEAST_CELLS_FOR_NUMPY = 50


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
    """Join each cell to the maze by a loop-erased random walk. All mazes are equally likely.

    Most walks take a step or two, but most steps belong to a few long walks. So Python takes a
    stretch of steps at a time, and numpy carries on with any walk that lasts a whole stretch.
    """
    across, down, line = width // 2, height // 2, width // 2 + 1
    state = _unvisited_cells(across, down)
    # The first cell doesn't bias the maze, and walks reach the middle one soonest.
    state[down // 2 * line + across // 2] = _JOINED
    grid, still_to_join = _WalkedGrid(state), across * down - 1
    way_out, newly_joined = grid.way_out.data, grid.newly_joined
    has_long_walks = min(across, down) >= _LEAST_CELLS_FOR_NUMPY
    batches, directions = rng.batches(4), np.array([1, -1, line, -line])
    strides = directions[:0]
    cell = first = numpy_stretch = 0
    while still_to_join:
        if not len(strides):
            progress(1 - still_to_join / (across * down))
            strides = directions.take(next(batches))
        if numpy_stretch:
            stretch = strides[:numpy_stretch]
            cell, taken = grid.walk_while_unvisited(cell, stretch)
            strides = strides[taken:]
            numpy_stretch = _LONG_STRETCH if taken == len(stretch) else 0
            continue
        began_with, stretch, strides = first, strides[:_SHORT_STRETCH], strides[_SHORT_STRETCH:]
        for stride in stretch.tolist():
            way_out[cell] = stride
            if (found := state[onward := cell + stride]) == _UNVISITED:
                cell = onward
            elif found == _JOINED:
                cell = first
                while state[cell] == _UNVISITED:
                    state[cell] = _JOINED
                    newly_joined.append(cell)
                    still_to_join -= 1
                    cell += way_out[cell]
                if not still_to_join:
                    break
                cell = first = state.index(_UNVISITED, first)
        if has_long_walks and first == began_with:
            numpy_stretch = _MIDDLE_STRETCH
    return GenerationSteps(closed_cells(width, height), _between(*grid.joins(), width))


class _WalkedGrid:
    """What numpy knows of Wilson's walks. Add each cell that joins the maze to `newly_joined`."""

    def __init__(self, state: list[int]) -> None:
        self.way_out = np.zeros(len(state), np.int32)
        """Keeping only the last way out of each cell is what erases the loops."""
        self.newly_joined: list[int] = []
        self._joined: list[NDArray[np.int32]] = []
        self._stops_walk = np.frombuffer(bytes(state), np.uint8) != _UNVISITED

    def walk_while_unvisited(self, cell: int, strides: NDArray[np.intp]) -> tuple[int, int]:
        """Stops short of the edge or the maze. Returns the cell reached, and the strides taken."""
        if self.newly_joined:
            self._note_joined()
        cells = np.concatenate(([cell], strides))
        np.add.accumulate(cells, out=cells)
        is_stop = self._stops_walk.take(cells[1:], mode="wrap")
        taken = int(is_stop.argmax())
        if not is_stop[taken]:
            taken = len(strides)
        # Where a cell is named twice, numpy keeps the last value.
        self.way_out[cells[:taken]] = strides[:taken]
        return int(cells[taken]), taken

    def joins(self) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """The cells in the order that they joined the maze, and the neighbour that each joined."""
        self._note_joined()
        cells = np.concatenate(self._joined)
        return cells, cells + self.way_out[cells]

    def _note_joined(self) -> None:
        cells = np.fromiter(self.newly_joined, np.int32)
        self._stops_walk[cells] = True
        self._joined.append(cells)
        self.newly_joined.clear()


def _unvisited_cells(across: int, down: int) -> list[int]:
    # Python indexes a list faster than bytes.
    return ([_UNVISITED] * across + [_OUTSIDE]) * down + [_OUTSIDE] * (across + 1)


def _between(cells: ArrayLike, neighbours: ArrayLike, width: int) -> Tiles:
    """The passages between pairs of cells."""
    line = width // 2 + 1
    one, other = np.asarray(cells), np.asarray(neighbours)
    rows = one // line + other // line
    return np.asarray((rows + 1) * width + (one + other - rows * line) + 1, dtype=np.intp)
