"""Telling which form a text is in."""

from mazerace.files.sketch import Asked, Line, Sketch
from mazerace.files.text.blocks import with_whole_tiles
from mazerace.files.text.boxes import is_boxes, sketch_boxes
from mazerace.files.text.drawing import is_drawing, sketch_drawing
from mazerace.files.text.grid import sketch_grid
from mazerace.files.text.lines import body_of
from mazerace.files.text.listing import listing_in, long_string_in
from mazerace.files.text.maze_object import sketch_maze_object
from mazerace.files.text.movingai import is_movingai, sketch_movingai
from mazerace.files.text.underscores import is_underscores, sketch_underscores

_LINE_ART = (
    (is_drawing, sketch_drawing),
    (is_boxes, sketch_boxes),
    (is_underscores, sketch_underscores),
)


def sketch_text(text: str, asked: Asked) -> Sketch:
    # Text copied from a web page has no-break spaces.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if is_movingai(text):
        return sketch_movingai(text)
    if asked.wall in (None, "#") and (exact := sketch_maze_object(text)):
        return exact
    text = long_string_in(text) or text
    if listing := listing_in(text):
        return listing.with_its_ends(_sketch_lines(listing.lines, asked))
    return _sketch_lines(body_of(text, extra_symbols=asked.wall or ""), asked)


def _sketch_lines(lines: list[Line], asked: Asked) -> Sketch:
    if asked.wall is None:
        for is_form, sketch_form in _LINE_ART:
            if is_form(lines):
                return sketch_form(lines)
        lines = with_whole_tiles(lines)
    return sketch_grid(lines, asked)
