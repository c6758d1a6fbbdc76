"""The cells of a maze being carved, and the one kind of walk that carves them all.

Solution and decoys come from the same walk, so that neither has a look of its own.
"""

from array import array
from collections import deque
from itertools import pairwise, permutations
from typing import NamedTuple

import numpy as np

from mazerace.generators.generation_steps import closed_cells
from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import Position, Progress, Walls

Cells = list[int]

# Makes junctions about as common in the decoys as they are along the solution.
_FORKS_ONE_IN = 6
_REPORT_EVERY = 1 << 14


class Ground(NamedTuple):
    outside: Walls
    """The tiles that stay wall: the border, and all that a shape leaves out."""
    start: Position
    goal: Position


class Lattice:
    def __init__(self, ground: Ground, rng: SeededRandom, progress: Progress) -> None:
        self.height, self.width = height, width = ground.outside.shape
        self.uncarved = closed_cells(width, height) | ground.outside
        self.cells = int(np.count_nonzero(~self.uncarved))
        self.start, self.goal = (row * width + col for row, col in (ground.start, ground.goal))
        # A stride off the bottom, or by negative index off the top, lands in a spare row.
        self.is_free = bytearray((~self.uncarved).tobytes() + bytes(width))
        self.opened = array("q")
        self.strides = (2, -2, 2 * width, -2 * width)
        self.rng = rng
        self._orders = list(permutations(self.strides))
        self._rolls = rng.rolls(len(self._orders) * 100)
        self._progress = progress

    def chance(self, percent: int) -> bool:
        return next(self._rolls) % 100 < percent

    def free_beside(self, cell: int) -> int | None:
        for stride in self._orders[next(self._rolls) // 100]:
            if self.is_free[cell + stride]:
                return cell + stride
        return None

    def wander(self, first: int, length: int | None = None, *, until: int | None = None) -> Cells:
        """A walk over free cells that backs out of corners. Nothing is carved.

        It ends at `until`, or at `length` cells, or else is just `first`.
        """
        walk, touched = [first], [first]
        self.is_free[first] = False
        while walk and len(walk) != length and walk[-1] != until:
            if (onward := self.free_beside(walk[-1])) is None:
                walk.pop()
            else:
                self.is_free[onward] = False
                walk.append(onward)
                touched.append(onward)
        for cell in touched:
            self.is_free[cell] = True
        return walk or [first]

    def carve(self, walk: Cells) -> None:
        for cell in walk:
            self.is_free[cell] = False
        self.opened.extend((here + there) // 2 for here, there in pairwise(walk))

    def fill_from(self, decoys: list[Cells]) -> None:
        """Grow the decoys in turn, so that each gets its share, until none can go on."""
        growing = deque(decoy[:] for decoy in decoys)
        while growing:
            tips = growing.popleft()
            if next(self._rolls) % _FORKS_ONE_IN == 0:
                fork = max(0, len(tips) - 2 - next(self._rolls) % 4)
                tips.append(tips.pop(fork))
            while tips and (onward := self.free_beside(tips[-1])) is None:
                tips.pop()
            if tips and onward:
                self.is_free[onward] = False
                self.opened.append((tips[-1] + onward) // 2)
                tips.append(onward)
                growing.append(tips)
                if len(self.opened) % _REPORT_EVERY == 0:
                    self._progress(len(self.opened) / self.cells)
