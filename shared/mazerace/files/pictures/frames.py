"""Finding where in a picture the maze is, among margins, titles and whatever surrounds those."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Box = tuple[slice, slice]

_NESTING = 3
_CUTS = 3
_LEAST_FRAMED_SHARE = 0.7
"""A frame needn't hold the whole figure, because an arrow or a solution may stick out."""


def frames_in(ink: Mask) -> Iterator[Box]:
    """The largest thing that has four sides, then the largest such thing inside it, and so on."""
    page = slice(0, ink.shape[0]), slice(0, ink.shape[1])
    for depth in range(_NESTING):
        figure = page
        for _ in range(_CUTS):
            figure = _within(figure, (_fullest_run(ink[figure], 1), _fullest_run(ink[figure], 0)))
        # What touches the frame around it is part of that, and no maze of its own.
        if not ink[figure].size or (depth and not lies_inside(figure, page)):
            return
        box = _within(figure, sides_of(ink[figure]))
        if ink[box].size > _LEAST_FRAMED_SHARE * ink[figure].size:
            yield box
        # A straight corridor between two gaps splits a maze into two figures, so try both as one.
        if (whole := _within(page, sides_of(ink[page]))) != box and ink[whole].size > ink[box].size:
            yield whole
        page = _within(box, sides_of(~ink[box]))


def lies_inside(inner: Box, outer: Box) -> bool:
    return all(a.start < b.start < b.stop < a.stop for a, b in zip(outer, inner, strict=True))


def has_branches(ink: Mask, box: Box) -> bool:
    """Whether several lines lead out from one side of the box."""
    for lines, (across, along) in (ink, box), (ink.T, box[::-1]):
        beside = lines[[at for at in (across.start - 3, across.stop + 2) if 0 <= at < len(lines)]]
        if (np.diff(beside[:, along], prepend=False, append=False).sum(axis=1) > 2).any():
            return True
    return False


def _fullest_run(ink: Mask, axis: int) -> slice:
    """Of the stretches between blank rows or columns, the one with the most ink."""
    amounts = np.count_nonzero(ink, axis=axis)
    runs = np.flatnonzero(np.diff(amounts > 0, prepend=False, append=False)).reshape(-1, 2)
    if not runs.size:
        return slice(0, 0)
    return slice(*runs[np.add.reduceat(amounts, runs[:, 0]).argmax()].tolist())


def sides_of(ink: Mask, least: float = 0.45) -> Box:
    """From the first to the last row with over that share of the most ink, and so for columns."""
    spans = []
    for axis in (1, 0):
        amounts = np.count_nonzero(ink, axis=axis)
        full = np.flatnonzero(amounts > least * amounts.max(initial=0)).tolist() or [0, -1]
        spans.append(slice(full[0], full[-1] + 1))
    return spans[0], spans[1]


def _within(outer: Box, inner: Box) -> Box:
    rows, cols = (
        slice(a.start + b.start, a.start + b.stop) for a, b in zip(outer, inner, strict=True)
    )
    return rows, cols
