"""Our PNG of a maze with doors, portals, gates or ice: writing it, and knowing it again."""

import io

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mazerace.drawing.figures import WALL_AMONG_PIECES
from mazerace.drawing.inks import COLOURS, Ink
from mazerace.drawing.pieces_image import image_with_pieces
from mazerace.files.pictures.embedded import METADATA_NAME, metadata_for, sketch_metadata
from mazerace.files.pictures.png import Pixels, near
from mazerace.files.sketch import Sketch
from mazerace.grid import MazeError, Position
from mazerace.maze import Maze

_LEAST_WALL_SHARE = 0.01
# How far JPEG moves each channel, in a wide area and in a small mark.
_WALL_TOLERANCE, _MARK_TOLERANCE = 10, 30


def png_with_pieces(maze: Maze, legs: list[list[Position]]) -> bytes:
    image, info, output = image_with_pieces(maze, legs), PngInfo(), io.BytesIO()
    info.add_text(METADATA_NAME, metadata_for(maze, image.tobytes()))
    image.save(output, "PNG", pnginfo=info)
    return output.getvalue()


def sketch_our_png(data: bytes, pixels: Pixels) -> Sketch | None:
    """`pixels` are those of `data`. None unless it is just as `png_with_pieces` drew it."""
    if not data.startswith(b"\x89PNG") or f"tEXt{METADATA_NAME}".encode() not in data:
        return None
    metadata = Image.open(io.BytesIO(data), formats=["PNG"]).info.get(METADATA_NAME, "")
    return sketch_metadata(metadata, pixels.tobytes())


def refuse_drawn_pieces(pixels: Pixels) -> None:
    """Tracing finds only walls and ends, so it would take a copy of our picture as a plain maze."""
    # The steps are prime so that the sample is unlikely to line up with the walls' spacing.
    if near(pixels[::7, ::5], WALL_AMONG_PIECES, _WALL_TOLERANCE).mean() < _LEAST_WALL_SHARE:
        return
    if all(near(pixels, COLOURS[it], _MARK_TOLERANCE).any() for it in (Ink.START, Ink.GOAL)):
        raise MazeError(
            "This is a changed copy of a picture with doors, portals, gates or ice, and those "
            "can't be read from it: open the file that Maze Race wrote, or the maze's JSON."
        )
