"""A solution of a chosen length."""

from mazerace.generators.graded.lattice import Cells, Lattice

# A large maze averages out by itself, so it needs fewer tries.
_MOST_TRIES, _CELLS_TO_TRY = 12, 20_000


def winding_path(lattice: Lattice, length: int) -> Cells:
    """From start to goal in about `length` cells: a long random walk, with shortcuts taken."""
    tries = max(1, min(_MOST_TRIES, _CELLS_TO_TRY // lattice.cells))
    walks = (lattice.wander(lattice.start, until=lattice.goal) for _ in range(tries))
    paths = (_cut_short(lattice, walk, length) for walk in walks)
    return max(paths, key=lambda path: _decoy_space(lattice, path) - 3 * abs(len(path) - length))


def _decoy_space(lattice: Lattice, path: Cells) -> int:
    """A path that hugs the border or itself has no room for decoys, and is easy to spot."""
    beside = {cell + stride for cell in path for stride in lattice.strides}.difference(path)
    return sum(lattice.is_free[cell] for cell in beside)


def _cut_short(lattice: Lattice, path: Cells, length: int) -> Cells:
    """Where the path passes beside itself, step across, unless it would get too short."""
    place = {cell: index for index, cell in enumerate(path)}
    shortcuts = [
        (index, later)
        for index, cell in enumerate(path)
        for stride in lattice.strides
        if (later := place.get(cell + stride, 0)) > index + 1
    ]
    kept, spare = bytearray([1]) * len(path), len(path) - length
    for chosen in lattice.rng.shuffled(len(shortcuts)).tolist():
        early, late = shortcuts[chosen]
        if kept[early] and kept[late] and (saved := kept.count(1, early + 1, late)) <= spare:
            kept[early + 1 : late] = bytes(late - early - 1)
            spare -= saved
    return [cell for cell, is_kept in zip(path, kept, strict=True) if is_kept]
