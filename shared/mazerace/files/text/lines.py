"""Finding the lines of a text file that hold the maze."""

import re
from collections import Counter

from mazerace.files import symbols
from mazerace.files.sketch import Line
from mazerace.grid import MAX_SIDE, MazeError

_MAX_CAPTION = 200
_MAX_SPARE_LINES = 100
_CONTENT = re.compile(r'[^\s,;"]')
_BOOLEAN = re.compile("TRUE|FALSE")
_SAMPLE_LINES = 50
_FIELD = re.compile(r'[^\s,;"]+')
_ONE_TILE = re.compile(r".|-\d|\d\.0+")
_WORD = re.compile(r"[^\W\d_]{2,}")
_SIZE = re.compile(r"(\d{1,4})(?:[\sxX×,;]+(\d{1,4}))?")
_PADDING = ' \t,;"'
_OUR_MARKS = {"S", "G", symbols.CHECKPOINT}
"""These letters may be next to each other in a row of the maze, which is then not a caption."""


def numbered(text: str) -> list[Line]:
    """The file's lines, from 1. Refuses at once a file with more than any maze could have."""
    lines = text.split("\n", 4 * MAX_SIDE)
    filled = sum(_CONTENT.search(line) is not None for line in lines)
    if filled > MAX_SIDE + _MAX_SPARE_LINES or len(lines) > 4 * MAX_SIDE:
        raise MazeError(f"The file is too long for a maze: the limit is {MAX_SIDE} rows.")
    return [Line(*it) for it in enumerate(lines, start=1)]


def body_of(text: str, extra_symbols: str = "") -> list[Line]:
    """The maze's rows, without blank lines or the titles, sizes and captions around them."""
    lines = numbered(text)
    filled = [line for line in lines if _CONTENT.search(line.text)]
    known = symbols.KNOWN | set("+|O" + extra_symbols.upper()) | _recurring(filled)
    while filled and (_is_caption(filled[:2], known) or _starts_with_size(filled)):
        del filled[0]
    while filled and _is_caption(filled[:-3:-1], known):
        del filled[-1]
    if not filled:
        raise MazeError("There is no maze in the file.")
    # Spaces from one side of the maze to the other are a row of floor, not a blank line.
    all_floor = {" " * max(len(trim(it.text)) for it in filled) for trim in (str, str.rstrip)}
    span = lines[filled[0].number - 1 : filled[-1].number]
    return [line for line in span if _CONTENT.search(line.text) or line.text in all_floor]


def _recurring(lines: list[Line]) -> set[str]:
    """Symbols on so many lines that they are the maze's own, and no decoration."""
    sample = [set(line.text[:_MAX_CAPTION].upper()) for line in lines[:_SAMPLE_LINES]]
    counts = Counter(symbol for symbols_on_line in sample for symbol in symbols_on_line)
    return {it for it, count in counts.items() if count > max(2, len(sample) / 5)} - set(_PADDING)


def _is_caption(outermost: list[Line], known: frozenset[str]) -> bool:
    """Whether the first of these lines is words or decoration. The second is the next one in."""
    beginnings = (line.text.strip(_PADDING)[: 10 * _MAX_CAPTION] for line in outermost)
    text, *beside = (_BOOLEAN.sub("1", it.upper()) for it in beginnings)
    if len(text) > _MAX_CAPTION or (beside and _is_mistyped_row(text, beside[0])):
        return False
    # X is a wall, so "XXQXX" is a row with a typing mistake, not a word.
    words = [set(word) for word in _WORD.findall(text.replace("X", "#"))]
    has_word = any(it != _OUR_MARKS and (len(it) > 2 or not it <= known) for it in words)
    return has_word or known.isdisjoint(text.replace(" ", ""))


def _is_mistyped_row(text: str, beside: str) -> bool:
    """A line as long as its neighbour and mostly wall is a row, even with a word in it."""
    fields, fields_beside = _FIELD.findall(text), _FIELD.findall(beside)
    is_separated = len(fields_beside) > 1 and all(map(_ONE_TILE.fullmatch, fields_beside))
    tiles, tiles_beside = (fields, fields_beside) if is_separated else (list(text), list(beside))
    walls = sum(tile in set(symbols.WALLS) or tile[-1] in symbols.DIGITS for tile in tiles)
    extra = len(tiles) - len(tiles_beside)
    return (extra >= 0 if is_separated else extra == 0) and len(tiles) < 2 * walls


def _starts_with_size(lines: list[Line]) -> bool:
    """Whether the first line is like "7 7", and not just a short row of a 0/1 matrix."""
    first, *rest = (line.text.strip(_PADDING) for line in lines[:2])
    size = _SIZE.fullmatch(first)
    if not (size and rest):
        return False
    if size[2] and (len(size[1]) > 1 or len(size[2]) > 1):
        return True
    could_be_row = set(first).isdisjoint("456789") and re.search("[01]", rest[0]) is not None
    return not (could_be_row and len(first) == len(rest[0]))
