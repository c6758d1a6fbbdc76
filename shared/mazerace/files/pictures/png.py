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

_BLACK, _WHITE, _TOLERANCE = (0, 0, 0), (255, 255, 255), 64


def sketch_exactly(pixels: Pixels) -> Sketch | None:
    """None unless all is dark, light or our own colours. A tile is the start's size, or a pixel."""
    start = near(pixels, COLOURS[Ink.START]) | near(pixels, COLOURS[Ink.BOTH_ENDS])
    tile = max(1, int(start.any(axis=1).sum()))
    tiles = pixels[::tile, ::tile]
    enlarged = tiles[..., 1].repeat(tile, axis=0).repeat(tile, axis=1)
    if max(tiles.shape) > MAX_SIDE or not np.array_equal(pixels[..., 1], enlarged):
        return None

    def locate(position: Position) -> str:
        return f"pixel row {position[0] * tile}, column {position[1] * tile}"

    walls = near(tiles, _BLACK, _TOLERANCE)
    if start.any():
        walls |= near(tiles, OUTSIDE_COLOUR)
    clear = walls | near(tiles, _WHITE, _TOLERANCE) | near(tiles, COLOURS[Ink.PATH])
    marks = {}
    for ink, marker in INK_MARKERS.items():
        if (mask := near(tiles, COLOURS[ink])).any():
            marks[marker] = marked(mask, marker)
            clear |= mask
    return Sketch.of(walls, locate, marks) if clear.all() else None


def near(pixels: Pixels, colour: tuple[int, int, int], tolerance: int = 0) -> NDArray[np.bool_]:
    mask = np.ones(pixels.shape[:2], dtype=np.bool_)
    for channel, value in zip(np.moveaxis(pixels, 2, 0), colour, strict=True):
        # In eight bits, what is below the range wraps round to above it.
        least, most = max(value - tolerance, 0), min(value + tolerance, 255)
        mask &= channel - least <= most - least
    return mask
