"""Placing checkpoints so that the order of visiting them is a real decision."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, pairwise, permutations

import numpy as np

from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import Position, apart
from mazerace.maze import Maze
from mazerace.solver import distances

_CANDIDATES = 12
_TRIES = 5

_Steps = dict[tuple[Position, Position], int]


def with_checkpoints(maze: Maze, count: int, rng: SeededRandom) -> Maze:
    """Add `count` checkpoints, or as many as there is floor for.

    Of a few random sets, this keeps the one where always going to the nearest checkpoint loses
    most. It tries only a few, so that the nearest is sometimes right and can't just be avoided.
    """
    pool = _candidates(maze, rng)
    steps: _Steps = {}
    for origin in pool:
        wave = distances(maze, origin)
        for other in (*pool, maze.start, maze.goal):
            steps[origin, other] = steps[other, origin] = wave.item(other)
    if len(pool) <= count:
        return replace(maze, checkpoints=sorted(pool))
    sets = list(combinations(pool, count))
    tried = [sets[chosen] for chosen in rng.shuffled(len(sets))[:_TRIES].tolist()]
    best = max(tried, key=lambda it: _greedy_cost(maze, it, steps))
    return replace(maze, checkpoints=sorted(best))


def _candidates(maze: Maze, rng: SeededRandom) -> list[Position]:
    """Reachable floor, spread out: each is the farthest of a few from all that came before."""
    is_free = distances(maze, maze.start) > 0
    is_free[maze.goal] = False
    # On a lattice, checkpoints sit in cells, where runs stop and turn.
    is_cell = np.zeros_like(is_free)
    is_cell[1::2, 1::2] = True
    if (is_free & is_cell).sum() >= _CANDIDATES:
        is_free &= is_cell
    free = np.flatnonzero(is_free)
    drawn = [divmod(it, maze.width) for it in free[rng.shuffled(free.size)[:200]].tolist()]
    chosen = [maze.start, maze.goal]

    def isolation(tile: Position) -> int:
        return min(apart(tile, other) for other in chosen)

    while drawn and len(chosen) < 2 + _CANDIDATES:
        chosen.append(max(drawn[: 4 * len(chosen)], key=isolation))
        drawn.remove(chosen[-1])
    return chosen[2:]


def _greedy_cost(maze: Maze, checkpoints: tuple[Position, ...], steps: _Steps) -> int:
    """The length of the nearest-first route, in thousandths of the shortest route's."""

    def length(order: Sequence[Position]) -> int:
        return sum(steps[leg] for leg in pairwise([maze.start, *order, maze.goal]))

    greedy, left = [maze.start], list(checkpoints)
    while left:
        greedy.append(min(left, key=lambda tile: steps[greedy[-1], tile]))
        left.remove(greedy[-1])
    return 1000 * length(greedy[1:]) // max(1, min(map(length, permutations(checkpoints))))
