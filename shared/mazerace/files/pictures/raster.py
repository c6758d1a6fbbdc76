"""Pictures made of pixels, at any scale and in any colours."""

import io
import warnings
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from mazerace.files.ends import gap_count
from mazerace.files.pictures.colours import colourings, indexed
from mazerace.files.pictures.frames import frames_in
from mazerace.files.pictures.pieces_png import refuse_drawn_pieces, sketch_our_png
from mazerace.files.pictures.png import Pixels, sketch_exactly
from mazerace.files.pictures.tracing import trace
from mazerace.files.sketch import ReadOptions, Sketch
from mazerace.grid import MazeError, Walls
from mazerace.maze import Maze
from mazerace.solver import distances

MAX_PIXELS = 40_000_000
MAX_PIXELS_A_SIDE = 20_000

_LEAST_JOINED, _BONUS_FOR_ENDS = 0.1, 0.4
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_TOO_LARGE = (
    f"The picture is too large: the limit is {MAX_PIXELS // 1_000_000} million pixels, "
    f"and {MAX_PIXELS_A_SIDE:,} a side."
)
_LIGHT_WALLS = "Took the light parts as wall. If the dark parts are, give --wall dark."
_BY_PIXEL = "Found no walled grid, so took each dark pixel as a tile of wall (--wall dark)."


def pixels_of(data: bytes) -> Pixels:
    """Decode a picture, with its transparent parts made white."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_PIXELS_A_SIDE:
                raise Image.DecompressionBombError
            return _on_paper(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise MazeError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise MazeError("The picture is damaged: its header can't be read.") from None
    except Exception as error:  # Pillow's decoders raise a dozen kinds
        raise MazeError(f"The picture is damaged: {str(error)[:80]!r}.") from None


def _on_paper(image: Image.Image) -> Pixels:
    if image.mode.startswith("I"):  # 16 bits, which converting would clip rather than scale
        deep = np.asarray(image)
        image = Image.fromarray((deep >> (8 if deep.max() > 255 else 0)).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("RGB"))


def sketch_raster(data: bytes, options: ReadOptions) -> Sketch:
    pixels = pixels_of(data)
    return sketch_our_png(data, pixels) or sketch_pixels(pixels, options)


def sketch_pixels(pixels: Pixels, options: ReadOptions) -> Sketch:
    """Try each reading of the picture, and prefer one with connected floor and both ends."""
    if options.wall not in (None, "dark", "light"):
        raise MazeError(f"In a picture, --wall is dark or light, not {options.wall!r}.")
    refuse_drawn_pieces(pixels)
    exact = sketch_exactly(pixels) if options.wall != "light" else None
    if exact and _has_ends(exact):
        return exact
    best, best_score = None, 0.0
    for sketch in _tracings(pixels, options.wall):
        has_ends, joined = options.ends_given or _has_ends(sketch), _joined_share(sketch.walls)
        if has_ends and joined == 1:
            return sketch
        score = joined + _BONUS_FOR_ENDS if has_ends else joined
        if joined > _LEAST_JOINED and score > best_score:
            best, best_score = sketch, score
    if best:
        return best
    if exact and (options.ends_given or options.wall):
        return replace(exact, guesses=() if options.wall else (_BY_PIXEL,))
    raise MazeError(
        "There is no square grid with a wall round it in the picture. "
        "A round or slanted maze, or a photograph, can't be read."
    )


def _tracings(pixels: Pixels, wall: str | None) -> Iterator[Sketch]:
    index = indexed(pixels)
    for colouring in colourings(index):
        if wall in (None, "light" if colouring.has_light_walls else "dark"):
            guesses = (_LIGHT_WALLS,) if colouring.has_light_walls and wall is None else ()
            for box in frames_in(colouring.is_wall[index]):
                if sketch := trace(pixels, index, colouring, box):
                    yield replace(sketch, guesses=guesses + sketch.guesses)


def _joined_share(walls: Walls) -> float:
    """Roughly, the largest connected share of the floor. It is low if walls were read as floor."""
    floor = np.argwhere(~walls)
    samples = floor[np.linspace(0, len(floor) - 1, 5, dtype=int)].tolist() if len(floor) else []
    largest = 0
    for row, col in samples:
        if 2 * largest < len(floor):
            steps = distances(Maze(walls, (row, col), (row, col)), (row, col))
            largest = max(largest, int((steps >= 0).sum()))
    return largest / max(len(floor), 1)


def _has_ends(sketch: Sketch) -> bool:
    return bool(sketch.marks) or gap_count(sketch.walls) == 2
