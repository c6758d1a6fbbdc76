"""Finding a picture's start and goal in what is drawn on its floor."""

import numpy as np
from numpy.typing import NDArray

from mazerace.files.ends import gap_count, tips_of
from mazerace.grid import Position, Walls

_FAINT_SHARE, _DOT_SHARE = 0.04, 0.3

Shares = NDArray[np.float32]
"""How much of each tile something covers."""


def marked_ends(walls: Walls, paint: Shares, smudges: Shares) -> list[Position]:
    """Gaps in the border yield only to bold dots. Smudges are ink on the floor, like letters."""
    if (gaps := gap_count(walls)) >= 2:
        return _two_spots(paint, _DOT_SHARE) if gaps == 2 else []
    trail = tips_of(paint > _FAINT_SHARE)
    return trail or _two_spots(paint, _FAINT_SHARE) or _two_spots(smudges, _FAINT_SHARE)


def _two_spots(cover: Shares, least: float) -> list[Position]:
    """A spot may spill onto the tiles around it, and so is taken to be in a cell if it can be."""
    spots: list[Position] = []
    left = np.where(cover > least, cover, 0)
    left[1::2, 1::2] *= 4
    while left.any() and len(spots) < 3:
        row, col = divmod(int(left.argmax()), left.shape[1])
        left[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2] = 0
        spots.append((row, col))
    return sorted(spots) if len(spots) == 2 else []
