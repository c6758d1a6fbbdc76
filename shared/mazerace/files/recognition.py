"""Telling a file of a kind that we write from any other, which must not be replaced unasked."""

import io

from mazerace.drawing.inks import COLOURS, Ink
from mazerace.files.pictures.pieces_svg import sketch_svg_with_pieces
from mazerace.files.pictures.svg import sketch_our_svg
from mazerace.files.text.maze_object import json_of, maze_in_json
from mazerace.grid import MazeError

# For each text form: all of its symbols, and those that can mark the start.
_TEXT_FORMS = ((b" _#*SG&C", b"S&"), (b" _X.*", b"*"), (b" _0*", b"*"))


def is_our_maze_file(data: bytes) -> bool:
    """A maze with anything added, such as a title or another JSON field, is not ours."""
    if data.startswith(b"%PDF"):
        return b"/Creator (Maze Race)" in data
    if data.startswith(b"\x89PNG"):
        return _is_our_png(data)
    if not data.isascii():
        return False
    try:
        if data.startswith(b"<svg"):
            text = data.decode()
            return (sketch_svg_with_pieces(text) or sketch_our_svg(text)) is not None
        if maze := maze_in_json(data.decode()):
            return b"".join(data.split()) == b"".join(json_of(maze).split())
    except MazeError:
        return False
    return _is_our_text(data)


def _is_our_png(png: bytes) -> bool:
    from PIL import Image

    from mazerace.files.pictures.pieces_png import sketch_our_png
    from mazerace.files.pictures.raster import pixels_of

    ours = bytes(channel for ink in Ink for channel in COLOURS[ink])
    try:
        if palette := Image.open(io.BytesIO(png), formats=["PNG"]).palette:
            return bytes(palette.palette).startswith(ours)
        return sketch_our_png(png, pixels_of(png)) is not None
    except Exception:  # Pillow raises many kinds for a damaged or huge picture
        return False


def _is_our_text(data: bytes) -> bool:
    for symbols, starts in _TEXT_FORMS:
        if not data.translate(None, symbols + b"\r\n") and any(it in data for it in starts):
            return len({len(line) for line in data.splitlines()}) == 1
    return False
