"""Walls, ice and a solution as marks. The unit is a tile, and (0, 0) is the first one's middle."""

import numpy as np

from mazerace.drawing.inks import COLOURS, Ink
from mazerace.grid import Position, Walls, count_neighbours, positions_of
from mazerace.printing.marks import BLACK, Shape

_ICE, _GLINT = (222, 240, 252), (70, 110, 145)
"""The glints are dark enough to outlast a photocopier, which may lose the tint."""


def wall_shapes(walls: Walls, thickness: float, *, is_square: bool) -> list[Shape]:
    """A line through the middle of each run of wall."""
    lines = [f"M{first} {row}L{last} {row}" for row, first, last in _runs(walls) if last > first]
    lines += [f"M{col} {first}L{col} {last}" for col, first, last in _runs(walls.T) if last > first]
    alone = positions_of(walls & (count_neighbours(walls) == 0))
    shapes = (
        Shape("".join(lines), thickness, is_square=is_square),
        Shape("".join(_rectangle(tile, tile, thickness / 2) for tile in alone), fill=BLACK),
    )
    return [it for it in shapes if it.path]


def ice_shapes(ice: tuple[Position, ...]) -> list[Shape]:
    if not ice:
        return []
    is_ice = np.zeros(np.max(ice, axis=0) + 1, dtype=np.bool_)
    is_ice[tuple(np.transpose(ice))] = True
    tint = (_rectangle((row, first), (row, last), 0.5) for row, first, last in _runs(is_ice))
    glints = (f"M{x - 0.15:g} {y + 0.15:g}L{x + 0.15:g} {y - 0.15:g}" for y, x in ice)
    return [Shape("".join(tint), fill=_ICE), Shape("".join(glints), 0.03, colour=_GLINT)]


def solution_shape(legs: list[list[Position]], width: float) -> Shape:
    path = "".join("M" + "L".join(f"{col} {row}" for row, col in leg) for leg in legs)
    return Shape(path, width, colour=COLOURS[Ink.PATH])


def _rectangle(first: Position, last: Position, margin: float) -> str:
    top, left = (f"{it - margin:g}" for it in first)
    bottom, right = (f"{it + margin:g}" for it in last)
    return f"M{left} {top}L{right} {top}L{right} {bottom}L{left} {bottom}Z"


def _runs(walls: Walls) -> list[tuple[int, int, int]]:
    """The row, first column and last column of each horizontal run of wall."""
    edges = np.argwhere(np.diff(walls, prepend=False, append=False)).reshape(-1, 4)
    return [(row, first, past - 1) for row, first, _, past in edges.tolist()]
