"""Distances in a perfect maze, at a cost that doesn't depend on how long its corridors are.

A hand kept on the wall of a perfect maze goes through every passage twice: first away from where
it began, and later back. So a running count of steps away, less steps back, is each passage's
distance. The walk is cut into thousands of stretches, which numpy follows all at once.

A move is one way through one passage, numbered 4 × the cell that it leaves + its heading.
"""

import numpy as np
from numpy.typing import NDArray

from mazerace.grid import Position, Walls

_RIGHT, _DOWN, _LEFT, _UP = range(4)
_CELLS_A_STRETCH = 29
_NOWHERE = np.iinfo(np.uint32).max
"""Larger than any distance while unsigned, and -1 (unreachable) once viewed as signed."""

Moves = NDArray[np.int32]


def tree_distances(walls: Walls, origin: Position) -> NDArray[np.int32] | None:
    """None unless the origin is a cell, and cells and passages make a tree."""
    across, down = ~walls[1::2, 2:-1:2], ~walls[2:-1:2, 1::2]
    passages = int(np.count_nonzero(across) + np.count_nonzero(down))
    is_odd = all(number % 2 for number in (*walls.shape, *origin))
    if not (is_odd and 0 < passages == walls[1::2, 1::2].size - 1):
        return None
    if walls[1::2, 1::2].any() or not walls[::2, ::2].all():
        return None
    exits = np.zeros((*walls[1::2, 1::2].shape, 4), dtype=np.bool_)
    exits[:, :-1, _RIGHT] = exits[:, 1:, _LEFT] = across
    exits[:-1, :, _DOWN] = exits[1:, :, _UP] = down
    times = _move_times(exits, origin[0] // 2 * exits.shape[1] + origin[1] // 2, 2 * passages)
    if times is None:
        return None

    outward = (
        np.minimum(times[:, :-1, _RIGHT], times[:, 1:, _LEFT]),
        np.minimum(times[:-1, :, _DOWN], times[1:, :, _UP]),
    )
    changes = np.full(2 * passages + 1, -2, dtype=np.int8)
    for time in outward:
        changes[time] = 2
    reached = np.cumsum(changes, dtype=np.int32) - 1
    reached[-1] = -1
    return _on_tiles(walls, origin, *(reached.take(time).view(np.uint32) for time in outward))


def _move_times(exits: NDArray[np.bool_], origin: int, moves: int) -> Moves | None:
    """When the walk makes each move, or `moves` for a wall. None if it misses any."""
    is_open = exits.reshape(-1, 4)
    is_cut = np.zeros(is_open.shape, dtype=np.bool_)
    is_cut[::_CELLS_A_STRETCH], is_cut[origin] = is_open[::_CELLS_A_STRETCH], is_open[origin]
    if not is_open[origin].any():
        return None
    firsts = np.flatnonzero(is_cut).astype(np.int32)
    following = _following(exits)
    seconds = following[firsts]
    following[firsts] = ~np.arange(firsts.size)  # negative: the number of the stretch begun here

    lengths, successors = np.empty((2, firsts.size), dtype=np.int32)
    stretches, ahead = np.arange(firsts.size), seconds
    rounds = [(stretches, firsts)]
    while stretches.size:
        further = following.take(ahead)
        ended, going = np.flatnonzero(further < 0), np.flatnonzero(further >= 0)
        lengths[stretches[ended]], successors[stretches[ended]] = len(rounds), ~further[ended]
        stretches = stretches.take(going)
        rounds.append((stretches, ahead.take(going)))
        ahead = further.take(going)

    order = _cycle(successors.tolist(), int(np.searchsorted(firsts, 4 * origin)))
    if lengths[order].sum() != moves:
        return None
    begins = np.empty_like(lengths)
    begins[order] = np.cumsum(lengths[order]) - lengths[order]
    times = np.full(exits.size, moves, dtype=np.int32)
    for number, (stretches, made) in enumerate(rounds):
        times[made] = begins.take(stretches) + number
    return times.reshape(exits.shape)


def _following(exits: NDArray[np.bool_]) -> Moves:
    """The move after each: the rightmost way out of the cell that it leads to."""
    rows, cols, _ = exits.shape
    strides = (1, cols, -1, -cols)
    # The multiplication packs each cell's four exit flags, a byte each, into four bits.
    kinds = (exits.view("<u4").ravel() * np.uint32(0x01020408) >> 24).astype(np.uint8)
    padded = np.pad(kinds, cols)
    following = np.empty((rows * cols, 4), dtype=np.int32)
    first_moves = np.arange(0, exits.size, 4, dtype=np.int32)
    for heading, stride in enumerate(strides):
        ways = [(heading + turn) % 4 for turn in (1, 0, 3, 2)]
        leaving = [next((way for way in ways if kind >> way & 1), 0) for kind in range(16)]
        offsets = np.array(leaving, dtype=np.int32) + 4 * stride
        entered = padded[cols + stride :][: kinds.size]
        np.add(first_moves, offsets.take(entered), out=following[:, heading])
    return following.ravel()


def _cycle(successors: list[int], first: int) -> NDArray[np.intp]:
    order = [first]
    while (successor := successors[order[-1]]) != first:
        order.append(successor)
    return np.array(order)


def _on_tiles(
    walls: Walls, origin: Position, across: NDArray[np.uint32], down: NDArray[np.uint32]
) -> NDArray[np.int32]:
    """A cell is a step beyond its nearest passage, and a gap in the border a step beyond that."""
    steps = np.full(walls.shape, _NOWHERE, dtype=np.uint32)
    steps[1::2, 2:-1:2], steps[2:-1:2, 1::2] = across, down
    nearest = np.full(steps[1::2, 1::2].shape, _NOWHERE, dtype=np.uint32)
    sides = nearest[:, :-1], nearest[:, 1:], nearest[:-1], nearest[1:]
    for side, passages in zip(sides, (across, across, down, down), strict=True):
        np.minimum(side, passages, out=side)
    np.add(nearest, 1, out=steps[1::2, 1::2])
    steps[origin] = 0
    for grid, is_wall in ((steps, walls), (steps.T, walls.T)):
        for edge, inside in ((0, 1), (-1, -2)):
            grid[edge, ~is_wall[edge]] = grid[inside, ~is_wall[edge]] + 1
    return steps.view(np.int32)
