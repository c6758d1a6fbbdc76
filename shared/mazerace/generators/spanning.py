"""Kruskal and reverse-delete.

Give each passage a distinct random moment. Kruskal, opening passages in that order, builds
the minimum spanning tree; reverse-delete, closing them in that order, leaves the maximum one.
Borůvka's algorithm finds the same trees, and works on whole arrays at a time.
"""

import numpy as np
from numpy.typing import NDArray

from mazerace.generators.generation_steps import GenerationSteps, closed_cells, passages
from mazerace.generators.seeded_random import SeededRandom

# The low bits of a moment hold the passage's number, which makes moments distinct.
_NUMBER_BITS = 24
_NUMBER_MASK = (1 << _NUMBER_BITS) - 1


def kruskal(width: int, height: int, rng: SeededRandom) -> GenerationSteps:
    tiles = passages(width, height)
    moments = draw_moments(tiles.size, rng)
    opened = minimum_tree(width // 2, height // 2, moments)
    return GenerationSteps(closed_cells(width, height), tiles[opened], moments[opened])


def reverse_delete(width: int, height: int, rng: SeededRandom) -> GenerationSteps:
    tiles = passages(width, height)
    moments = draw_moments(tiles.size, rng)
    closed = ~minimum_tree(width // 2, height // 2, -moments)
    all_open = closed_cells(width, height)
    all_open.ravel()[tiles] = False
    return GenerationSteps(all_open, tiles[closed], moments[closed])


def draw_moments(count: int, rng: SeededRandom) -> NDArray[np.int64]:
    chance = (rng.raw(count) >> np.uint64(_NUMBER_BITS + 1)).view(np.int64)
    return chance << _NUMBER_BITS | np.arange(count)


def minimum_tree(across: int, down: int, weights: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Which passages are in the minimum spanning tree of the cells."""
    cells = np.arange(across * down, dtype=np.int32).reshape(down, across)
    # The two groups of joined cells that each remaining passage lies between.
    near = np.concatenate([cells[:, :-1].ravel(), cells[:-1].ravel()])
    far = np.concatenate([cells[:, 1:].ravel(), cells[1:].ravel()])
    in_tree = np.zeros(weights.size, dtype=np.bool_)
    groups = cells.size
    while weights.size:
        lightest = np.full(groups, np.iinfo(np.int64).max)
        np.minimum.at(lightest, near, weights)
        np.minimum.at(lightest, far, weights)
        in_tree[np.abs(lightest) & _NUMBER_MASK] = True

        partner = np.empty(groups, dtype=np.int32)
        for side, other_side in ((near, far), (far, near)):
            chosen = np.flatnonzero(lightest.take(side) == weights)
            partner[side.take(chosen)] = other_side.take(chosen)
        merged, groups = _merge(partner)

        near, far = merged.take(near), merged.take(far)
        between = np.flatnonzero(near != far)
        near, far, weights = near.take(between), far.take(between), weights.take(between)
    return in_tree


def _merge(partner: NDArray[np.int32]) -> tuple[NDArray[np.int32], int]:
    """Join each group to its partner. Returns each one's new number, and the new count."""
    own = np.arange(partner.size, dtype=np.int32)
    # Every chain of partners ends in a pair that chose each other; the lower one leads.
    leads = (partner.take(partner) == own) & (own < partner)
    leader = np.where(leads, own, partner)
    while not np.array_equal(further := leader.take(leader), leader):
        leader = further
    numbers = np.cumsum(leads, dtype=np.int32) - 1
    return numbers.take(leader), int(numbers[-1]) + 1
