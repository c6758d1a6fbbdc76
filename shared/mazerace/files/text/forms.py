"""Telling which form a text is in."""

from mazerace.drawing.text import LEGEND_HEADING
from mazerace.files.sketch import Line, ReadOptions, Sketch
from mazerace.files.text.boxes import is_boxes, sketch_boxes
from mazerace.files.text.drawing import is_drawing, sketch_drawing
from mazerace.files.text.grid import sketch_grid
from mazerace.files.text.lines import body_of
from mazerace.files.text.listing import listing_in, long_string_in
from mazerace.files.text.maze_object import names_pieces, sketch_maze_object
from mazerace.files.text.movingai import sketch_movingai
from mazerace.files.text.underscores import is_underscores, sketch_underscores
from mazerace.grid import MazeError


def sketch_text(text: str, options: ReadOptions) -> Sketch:
    # Text copied from a web page has no-break spaces.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if LEGEND_HEADING in text:
        raise MazeError(
            "A drawing with doors, portals, gates or ice is only to look at: "
            "save the maze as JSON, PNG or SVG, and open that."
        )
    if options.wall not in (None, "#") and names_pieces(text):
        raise MazeError("In a maze with pieces, the walls are always '#': leave out --wall.")
    if benchmark_map := sketch_movingai(text):
        return benchmark_map
    if options.wall in (None, "#") and (exact := sketch_maze_object(text)):
        return exact
    text = long_string_in(text) or text
    if listing := listing_in(text):
        return listing.with_its_ends(_sketch_lines(listing.lines, options))
    return _sketch_lines(body_of(text, extra_symbols=options.wall or ""), options)


def _sketch_lines(lines: list[Line], options: ReadOptions) -> Sketch:
    if options.wall is None:
        if is_drawing(lines):
            return sketch_drawing(lines)
        if is_boxes(lines):
            return sketch_boxes(lines)
        if is_underscores(lines):
            return sketch_underscores(lines)
        lines = _with_whole_tiles(lines)
    return sketch_grid(lines, options)


def _with_whole_tiles(lines: list[Line]) -> list[Line]:
    """Split each line of half blocks into two rows, and respell walls drawn as "[]"."""
    top = lines[0].text.strip()
    if "▀" in top or "▄" in top:
        upper, lower = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")
        halves = [Line(n, text.translate(half)) for n, text in lines for half in (upper, lower)]
        return [line for line in halves if line.text.strip()]
    if top.startswith("[][]"):
        return [Line(number, text.replace("[]", "##")) for number, text in lines]
    return lines
