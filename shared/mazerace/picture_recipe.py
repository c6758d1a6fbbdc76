"""Making a maze inside the dark part of a picture."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from mazerace.files import MAX_FILE_BYTES, Tell
from mazerace.files.read import check_file_size, is_raster
from mazerace.generators.recipe import Recipe
from mazerace.generators.shapes import Outline, largest_part
from mazerace.grid import MazeError, check_size
from mazerace.settings.groups import SHAPES, MazeSettings

_HALF = 128


@dataclass(frozen=True, kw_only=True)
class _PictureRecipe(Recipe):
    cells: Outline = field(compare=False, repr=False)

    def outline(self) -> Outline:
        return self.cells


def names_a_picture(shape: object) -> bool:
    """Refuses a word that is neither a shape nor a file."""
    if not isinstance(shape, str) or shape in SHAPES:
        return isinstance(shape, os.PathLike)
    # Unlike Path's, this test doesn't raise for a bad name.
    if not os.path.exists(shape):  # noqa: PTH110
        raise MazeError(
            f"There is no shape or file {shape!r}: choose from {', '.join(SHAPES)}, "
            "or name a picture."
        )
    return True


def recipe_within(picture: Path, settings: MazeSettings, tell: Tell) -> Recipe:
    """The picture is made as large as fits without being stretched, and put in the middle.

    `tell` is given a sentence if some of it was left out. Raises OSError if it can't be opened.
    """
    check_size(settings.width, settings.height)
    with picture.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    check_file_size(data)
    if not is_raster(data):
        raise MazeError("A shape's picture must be a PNG, JPEG, GIF, BMP, WebP or TIFF file.")
    cells, parts = largest_part(_dark_cells(data, settings.width // 2, settings.height // 2))
    if parts > 1:
        tell(f"At this size the picture has {parts} dark parts, so the maze fills the largest.")
    return _PictureRecipe(**vars(settings.but(shape=None)), cells=cells)


def _dark_cells(data: bytes, across: int, down: int) -> Outline:
    from PIL import Image  # Pillow is slow to import.

    from mazerace.files.pictures.raster import pixels_of

    dark = Image.fromarray(pixels_of(data)).convert("L").point(lambda it: 255 * (it < _HALF))
    if dark.getbbox() is None:
        raise MazeError("The picture has no dark part to fill: draw the shape dark on light.")
    scale = min(across / dark.width, down / dark.height)
    width, height = (max(1, round(side * scale)) for side in dark.size)
    fitted = Image.new("L", (across, down))
    corner = (across - width) // 2, (down - height) // 2
    fitted.paste(dark.resize((width, height), Image.Resampling.BOX), corner)
    return np.asarray(fitted) >= _HALF
