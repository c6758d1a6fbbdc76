"""Telling which form a text is in."""

import re

from mazerace.drawing.text import LEGEND_HEADING
from mazerace.files.sketch import Line, ReadOptions, Sketch
from mazerace.files.text.boxes import is_boxes, sketch_boxes
from mazerace.files.text.drawing import is_drawing, sketch_drawing
from mazerace.files.text.grid import sketch_grid
from mazerace.files.text.lines import body_of
from mazerace.files.text.listing import NOT_READ_ADVICE, listing_in, long_string_in
from mazerace.files.text.maze_object import names_pieces, sketch_maze_object
from mazerace.files.text.movingai import sketch_movingai
from mazerace.files.text.named_ends import with_named_ends
from mazerace.files.text.underscores import is_underscores, sketch_underscores
from mazerace.grid import MazeError

_SAMPLE = 20_000
# Other ways to describe a maze. They are looked for only to explain a refusal.
_NOT_READ = {
    r"""\b(north|top)\w{0,5}["']?:|\b[nsew]([ ,;"]++[nsew]\b){3}""": "the walls cell by cell",
    r"\[\s*+\[\s*+\[(\s*+\w++,){3}\s*+\w++\s*+\]": "the walls cell by cell",
    r"""(\{\s*+["']?\w++["']?:[^{}]*+\}[^{}]{1,40}+){6}""": "an object for each tile or wall",
    r"([\[(]\s*+\d++(,\s*+\"?\w++\"?){1,3}\s*+[\])][\s,\[\]]{1,40}?){8}": "a list of positions",
    r"(^\d++([ ,]++\d++){1,3}\n){8}|^x1?,y1?\b|walls\W{1,9}\d++, ?\d++\]": "a list of positions",
    r"\A[^\[]*+\[(\s*+\d++,){20}": "its tiles in one long list",
}


def sketch_text(text: str, options: ReadOptions) -> Sketch:
    # Text copied from a web page has no-break spaces, and emoji may come with wide ones.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    text = text.replace("\u3000", " ")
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
    try:
        return _sketch_rows(text, options)
    except MazeError:
        for pattern, what in _NOT_READ.items():
            if re.search(pattern, text[:_SAMPLE], re.IGNORECASE | re.MULTILINE):
                raise MazeError(f"The file gives {what}, {NOT_READ_ADVICE}") from None
        raise


def _sketch_rows(text: str, options: ReadOptions) -> Sketch:
    rows = long_string_in(text) or text
    lines = listing_in(rows) or body_of(rows, extra_symbols=options.wall or "")
    if options.wall is None:
        if is_drawing(lines):
            return sketch_drawing(lines)
        if is_boxes(lines):
            return sketch_boxes(lines)
        if is_underscores(lines):
            return sketch_underscores(lines)
        lines = _with_whole_tiles(lines)
    return with_named_ends(sketch_grid(lines, options), text)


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
