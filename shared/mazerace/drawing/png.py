"""A maze as a picture. A plain one has one square of colour for each tile."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazerace.drawing.inks import COLOURS, Ink, inks_of
from mazerace.drawing.outside import OUTSIDE_COLOUR, blank_walls
from mazerace.drawing.pieces_image import image_with_pieces
from mazerace.grid import MAX_SIDE, Position
from mazerace.pieces import Terrain

_LARGEST_TILE = 16
_PALETTE = [channel for ink in Ink for channel in COLOURS[ink]]


def png_of(maze: Terrain) -> bytes:
    """Only to look at: with pieces, it lacks what a file needs to be opened again."""
    return encoded(image_with_pieces(maze) if maze.pieces.changes_steps else plain_image(maze))


def encoded(image: Image.Image) -> bytes:
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def plain_image(maze: Terrain, path: list[Position] | None = None) -> Image.Image:
    inks, blank = inks_of(maze, path), blank_walls(maze)
    inks[blank] = len(Ink)
    image = image_of(inks, MAX_SIDE)
    if blank.any():
        image.putpalette([*_PALETTE, *OUTSIDE_COLOUR])
    return image


def image_of(inks: NDArray[np.uint8], longest_side: int) -> Image.Image:
    tile = min(_LARGEST_TILE, longest_side // max(inks.shape))
    image = Image.fromarray(inks.repeat(tile, axis=0).repeat(tile, axis=1))
    image.putpalette(_PALETTE)
    return image
