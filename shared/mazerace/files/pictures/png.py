"""Pictures that are exactly a square of colour a tile, as our own PNG is."""

import numpy as np
from numpy.typing import NDArray

from mazerace.drawing.inks import COLOURS, Ink
from mazerace.drawing.outside import OUTSIDE_COLOUR
from mazerace.files.ends import marked
from mazerace.files.sketch import Sketch
from mazerace.files.symbols import INK_MARKERS
from mazerace.grid import MAX_SIDE, Position

Pixels = NDArray[np.uint8]
"""Rows, columns, and red, green and blue."""

_DARK, _LIGHT = 64, 191


def sketch_exactly(pixels: Pixels) -> Sketch | None:
    """None unless all is dark, light or our own colours. A tile is the start's size, or a pixel."""
    start = _painted(pixels, COLOURS[Ink.START]) | _painted(pixels, COLOURS[Ink.BOTH_ENDS])
    tile = max(1, int(start.any(axis=1).sum()))
    tiles = pixels[::tile, ::tile]
    enlarged = tiles[..., 1].repeat(tile, axis=0).repeat(tile, axis=1)
    if max(tiles.shape) > MAX_SIDE or not np.array_equal(pixels[..., 1], enlarged):
        return None

    def locate(position: Position) -> str:
        return f"pixel row {position[0] * tile}, column {position[1] * tile}"

    red, green, blue = np.moveaxis(tiles, 2, 0)
    walls = (red <= _DARK) & (green <= _DARK) & (blue <= _DARK)
    if start.any():
        walls |= _painted(tiles, OUTSIDE_COLOUR)
    clear = walls | ((red >= _LIGHT) & (green >= _LIGHT) & (blue >= _LIGHT))
    clear |= _painted(tiles, COLOURS[Ink.PATH])
    marks = {}
    for ink, marker in INK_MARKERS.items():
        if (mask := _painted(tiles, COLOURS[ink])).any():
            marks[marker] = marked(mask, marker)
            clear |= mask
    return Sketch.of(walls, locate, marks) if clear.all() else None


def _painted(pixels: Pixels, colour: tuple[int, int, int]) -> NDArray[np.bool_]:
    red, green, blue = colour
    mask: NDArray[np.bool_] = pixels[..., 0] == red
    mask &= (pixels[..., 1] == green) & (pixels[..., 2] == blue)
    return mask
