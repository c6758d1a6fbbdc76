"""A maze as a picture with one square of colour for each tile."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazerace.drawing.inks import COLOURS, Ink
from mazerace.grid import MAX_SIDE

_LARGEST_TILE = 16


def png_of(inks: NDArray[np.uint8]) -> bytes:
    output = io.BytesIO()
    image_of(inks, MAX_SIDE).save(output, "PNG")
    return output.getvalue()


def image_of(inks: NDArray[np.uint8], longest_side: int) -> Image.Image:
    tile = min(_LARGEST_TILE, longest_side // max(inks.shape))
    image = Image.fromarray(inks.repeat(tile, axis=0).repeat(tile, axis=1))
    image.putpalette([channel for ink in Ink for channel in COLOURS[ink]])
    return image
