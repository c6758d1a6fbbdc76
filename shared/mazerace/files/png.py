"""PNG pictures: anyone's at one pixel a tile, and our own at any scale."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin

from mazerace.files import symbols
from mazerace.files.ends import marked
from mazerace.files.picture import COLOURS, Ink
from mazerace.files.sketch import Sketch
from mazerace.maze import MAX_SIDE, MazeError, Position, check_size

_LARGEST_TILE = 16
_MARKERS = {
    Ink.START: "S",
    Ink.GOAL: "G",
    Ink.BOTH_ENDS: symbols.BOTH_ENDS,
    Ink.CHECKPOINT: symbols.CHECKPOINT,
}
_DARK, _LIGHT = 64, 191


def png_of(inks: NDArray[np.uint8]) -> bytes:
    tile = min(_LARGEST_TILE, MAX_SIDE // max(inks.shape))
    image = Image.fromarray(inks.repeat(tile, axis=0).repeat(tile, axis=1))
    image.putpalette([channel for ink in Ink for channel in COLOURS[ink]])
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()


def sketch_png(data: bytes) -> Sketch:
    pixels = _pixels(data)
    tile = _tile_size(pixels)
    tiles = pixels[::tile, ::tile]

    def locate(position: Position) -> str:
        return f"pixel row {position[0] * tile}, column {position[1] * tile}"

    walls = tiles.max(axis=2) <= _DARK
    clear = walls | (tiles.min(axis=2) >= _LIGHT) | _painted(tiles, Ink.PATH)
    marks = {}
    for ink, marker in _MARKERS.items():
        if (mask := _painted(tiles, ink)).any():
            marks[marker] = marked(mask, marker)
            clear |= mask
    if not clear.all():
        where = locate(divmod(int(clear.argmin()), clear.shape[1]))
        raise MazeError(f"The colour at {where} is neither dark (wall) nor light (floor).")
    return Sketch.of(walls, locate, marks)


def _pixels(data: bytes) -> NDArray[np.uint8]:
    try:
        # Unlike Image.open, this reads just the header and has no size limit of its own.
        image = PngImagePlugin.PngImageFile(io.BytesIO(data))
        check_size(*image.size)
        paper = Image.new("RGBA", image.size, "white")
        return np.asarray(Image.alpha_composite(paper, image.convert("RGBA")).convert("RGB"))
    except MazeError:
        raise
    except (OSError, SyntaxError, ValueError) as error:
        raise MazeError(f"The PNG file is damaged: {error}.") from None


def _tile_size(pixels: NDArray[np.uint8]) -> int:
    """Our pictures give their scale away by the size of the start's square."""
    start = _painted(pixels, Ink.START) | _painted(pixels, Ink.BOTH_ENDS)
    return max(1, int(start.any(axis=1).sum()))


def _painted(pixels: NDArray[np.uint8], ink: Ink) -> NDArray[np.bool_]:
    red, green, blue = COLOURS[ink]
    mask: NDArray[np.bool_] = pixels[..., 0] == red
    mask &= (pixels[..., 1] == green) & (pixels[..., 2] == blue)
    return mask
