"""Mazes inside brackets or quotes: JSON, or a list pasted from a program."""

import re
import textwrap
from collections.abc import Iterator

from mazerace.files.sketch import Line
from mazerace.grid import MAX_SIDE, MazeError

_OPENING = re.compile(
    r"""[\[{(]\s*+(?:(?:\#|//)[^\n]*+\s*+)*+[\[{("']"""  # a list of lists or strings
    r"""|^[ \t]*+(?:\[[^\]\n]{3,}+\]?|"[^"\n]{3,}+"|'[^'\n]{3,}+')[ \t\r,;]*+$""",  # or a bare row
    re.MULTILINE,
)
_OPENING_WITHIN = 20_000
# The counts are more than any maze needs, and keep a huge file of junk from taking long.
_STRING = r""""(?:[^"\\\n]++|\\.){0,40000}+"|'(?:[^'\\\n]++|\\.){0,40000}+'"""
_COMMENT = r"(?:\#|//)[^\n]*+|/\*[^*]*+\*/"
_PLAIN = r"""[^\[\]{}()"'#/:]"""
# It passes over words and numbers in one step, since trying each token at each letter is slow.
_TOKEN = re.compile(
    r"""[^\[\]{}()"'#/:=\\]*+(?:"""
    rf"(?P<name>(?:{_STRING})?+[ \t]*+(?<!\+)[:=][ \t]*+(?:{_STRING})?)|(?P<string>{_STRING})"
    rf"|{_COMMENT}|\(\)|(?<=\w)(?:\[\w*+\])++[ \t]*+=?"  # the last is maze[5][8] =
    rf"|(?P<numbers>[\[{{(]{_PLAIN}{{0,200000}}+[\]}})])"
    rf"|(?P<cells>[\[{{(](?:{_PLAIN}{{1,20}}+|{_STRING}|{_COMMENT}|/){{0,20000}}+[\]}})])"
    r"|(?P<open>[\[{(])|(?P<close>[\]})])|(?P<quote>[\"'])|\\?.|\Z)"
)
_CELL = re.compile(rf"({_STRING}|[\w.+-]++)|{_COMMENT}")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\(.)")
_POSITION = re.compile(r"\d+,\d+")
_MOST_TOKENS, _LONGEST_LIST, _SMALLEST_AREA = 8 * MAX_SIDE, MAX_SIDE + 1, 9

NOT_READ_ADVICE = "which can't be read: save it as rows of tiles, with 1 for wall and 0 for floor."


def listing_in(text: str) -> list[Line] | None:
    """The rows of the largest table, as they would stand in a plain file."""
    if not _OPENING.search(text, endpos=_OPENING_WITHIN):
        return None
    tables = [it for it in _tables(text) if it[1:] and _area(it) >= _SMALLEST_AREA]
    # Rows of two numbers are positions, as in a route.
    tables = [it for it in tables if not all(_POSITION.fullmatch(row.text) for row in it)]
    # Neither a small table for each row, of its cells' four walls, nor the walls across beside
    # the walls down, is a maze by itself.
    shapes = [(len(it), it[0].text.count(",") + 1) for it in tables]
    are_across_and_down = {(rows + 1, cols - 1) for rows, cols in shapes} & set(shapes)
    if are_across_and_down or sum(cols == 4 for _, cols in shapes) > 2:
        raise MazeError(f"The file gives the walls cell by cell, {NOT_READ_ADVICE}")
    return max(tables, key=_area, default=None)


def long_string_in(text: str) -> str | None:
    """What is between a program's triple quotes, on its own lines, if that is most of the text."""
    if not (quotes := re.search("\"{3}|'{3}", text[:_OPENING_WITHIN])):
        return None
    before, *rest = text.split(quotes[0], 2)
    if len(rest) == 2 and 2 * rest[0].count("\n") >= max(text.count("\n"), 1):
        beside_the_quotes, _, below = rest[0].removeprefix("\\").partition("\n")
        return "\n" * before.count("\n") + f"{beside_the_quotes}\n{textwrap.dedent(below)}"
    return None


def _area(table: list[Line]) -> int:
    return sum(len(row.text) for row in table if row.text.strip(" ,"))


def _tables(text: str) -> Iterator[list[Line]]:
    """Each run of strings, or of lists of cells, that has no name or other bracket within it."""
    run: list[Line] = []
    opened_at: list[int] = []
    line, counted_to = 1, 0
    # Outside all brackets, a few quoted lines are only a title.
    half_the_lines = (text.count("\n") - text.count("\n\n")) / 2
    for count, found in enumerate(_TOKEN.finditer(text)):
        kind = found.lastgroup
        token, begins = found[kind] if kind else "", found.start(kind or 0)
        line, counted_to = line + text.count("\n", counted_to, begins), begins
        cells = _cells(token, line) if kind == "cells" else []
        numbers = token[1:-1].replace(",", " ").split() if kind == "numbers" else []
        if count > _MOST_TOKENS or max(len(run), len(cells), len(numbers)) > _LONGEST_LIST:
            raise MazeError(f"The list at line {line} is too long: the limit is {MAX_SIDE}.")
        if kind == "quote" and opened_at:
            raise MazeError(f"The quotation mark at line {line} is never closed.")
        if kind == "string":
            run.append(Line(line, _unquoted(token)))
        elif kind == "numbers":
            run.append(Line(line, ",".join(numbers)))
        elif kind == "cells":
            run.append(Line(line, ",".join(it.text for it in cells)))
            if _area(cells) > 2 * len(cells):  # They may be whole rows.
                yield cells
        elif kind:
            yield run if opened_at or len(run) > half_the_lines else []
            run = []
            if kind == "open":
                opened_at.append(line)
            elif kind == "close":
                del opened_at[-1:]
    if opened_at:
        raise MazeError(f"The bracket opened at line {opened_at[-1]} is never closed.")
    yield run if len(run) > half_the_lines else []


def _cells(token: str, line: int) -> list[Line]:
    parts = enumerate(token.split("\n"), line)
    return [Line(n, _unquoted(it)) for n, row in parts for it in _CELL.findall(row) if it]


def _unquoted(string: str) -> str:
    if string[0] not in "\"'":
        return string
    units = _ESCAPE.sub(lambda escape: escape[2] or chr(int(escape[1], 16)), string[1:-1])
    # JSON writes an emoji as a pair of surrogates.
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
