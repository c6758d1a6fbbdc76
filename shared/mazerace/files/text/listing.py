"""Mazes inside brackets or quotes: JSON, or a list pasted from a program."""

import re
import textwrap
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mazerace.files import symbols
from mazerace.files.sketch import Line, Sketch
from mazerace.grid import MAX_SIDE, MazeError, Position

_OPENING = re.compile(
    r"""[\[{(]\s*+(?:(?:\#|//)[^\n]*+\s*+)*+[\[{("']"""  # a list of lists or strings
    r"""|^[ \t]*+(?:\[[^\]\n]{3,}+\]?|"[^"\n]{3,}+"|'[^'\n]{3,}+')[ \t\r,;]*+$""",  # or a bare row
    re.MULTILINE,
)
_TRIPLE_QUOTES = re.compile("\"{3}|'{3}")
_OPENING_WITHIN = 20_000
_TOKEN = re.compile(
    r"""(?P<name>["']?+\b[A-Za-z_]\w{0,40}+["']?+[ \t]*+[:=])"""
    r"""|(?P<string>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
    r"|(?:\#|//)[^\n]*+|/\*[^*]*+\*/|\b\w++(?:\[\w*+\])++"  # a comment, or maze[5][8]
    r"|(?P<plain>[\[{(][^\[\]{}()\"'#/:]*+[\]})])"
    r"|(?P<open>[\[{(])|(?P<close>[\]})])|(?P<word>[\w.+-]++)"
)
_FILLED_LINE = re.compile(r"(\S).*")
_WORD = re.compile(r"[\w.+-]+")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\(.)")
_MAX_DEPTH = 20
_MAX_LISTS = 4 * MAX_SIDE
_ENDS_WITHIN = 5000
_ROLES = {"S": "start|entrance|entry|source", "G": "goal|end|finish|exit|target"}
# Such as start_pos = (1, 2), or "end": {"x": 2, "y": 1}.
_KEY = r"""(?:["']?(\w{1,9})["']?\s*[:=]\s*)?"""
_POSITION = (
    rf"""\w{{0,20}}["']?\s*[:=]\s*[\[({{]\s*{_KEY}(\d{{1,4}})\s*,\s*{_KEY}(\d{{1,4}})\s*[\])}}]"""
)


class Listing(NamedTuple):
    lines: list[Line]
    """The rows, as they would stand in a plain file."""
    ends: dict[str, list[Position]]
    checkpoints: list[Position]

    def with_its_ends(self, sketch: Sketch) -> Sketch:
        if sketch.marks or not self.ends:
            return sketch
        if len(self.ends) < len(_ROLES):
            guess = "Could not make out the file's start and goal: give them with --from and --to."
            return replace(sketch, guesses=(*sketch.guesses, guess))
        guess = "Took the file's positions as ROW,COL. If they are X,Y, give --from and --to."
        marks = self.ends | {symbols.CHECKPOINT: self.checkpoints}
        return Sketch.of(sketch.walls, sketch.locate, marks, (*sketch.guesses, guess))


@dataclass
class _List:
    line: int
    name: str = ""
    cells: list[str] = field(default_factory=list)
    rows: list[Line] = field(default_factory=list)
    """What it holds that could be a row of a maze: strings, and lists of cells."""

    def add(self, cell: str | None, row: Line | None) -> None:
        if cell is not None:
            self.cells.append(cell)
        if row is not None:
            self.rows.append(row)
        if max(len(self.cells), len(self.rows)) > MAX_SIDE + 1:
            raise MazeError(f"The list at line {self.line} is too long: the limit is {MAX_SIDE}.")

    def area(self) -> int:
        return sum(len(row.text) for row in self.rows) if len(self.rows) > 1 else 0


def listing_in(text: str) -> Listing | None:
    """The largest table, provided that it is most of the text and not just part of a title."""
    if not _OPENING.search(text, endpos=_OPENING_WITHIN):
        return None
    lists, unclosed = _lists(text)
    table = max(lists + unclosed, key=_List.area)
    is_bare = table is lists[-1]
    if table.area() < 9 or (is_bare and 2 * len(table.rows) <= len(_FILLED_LINE.findall(text))):
        return None
    if unclosed:
        raise MazeError(f"The bracket opened at line {unclosed[-1].line} is never closed.")
    named = {it.name: it for it in lists}
    beside = f"{text[:_ENDS_WITHIN]}\n{text[-_ENDS_WITHIN:]}"
    ends = {role: found for role, names in _ROLES.items() if (found := _named(names, beside))}
    checkpoints = _positions(named["checkpoints"].rows) if "checkpoints" in named else []
    if not any(row.text.strip(" ,") for row in table.rows):
        raise MazeError("There is no maze in the file.")
    return Listing(table.rows, ends, checkpoints)


def long_string_in(text: str) -> str | None:
    """What is between a program's triple quotes, on its own lines, if that is most of the text."""
    if not (quotes := _TRIPLE_QUOTES.search(text, endpos=_OPENING_WITHIN)):
        return None
    before, *rest = text.split(quotes[0], 2)
    if len(rest) == 2 and 2 * rest[0].count("\n") >= max(text.count("\n"), 1):
        beside_the_quotes, _, below = rest[0].removeprefix("\\").partition("\n")
        return "\n" * before.count("\n") + f"{beside_the_quotes}\n{textwrap.dedent(below)}"
    return None


def _named(names: str, text: str) -> list[Position]:
    if not (found := re.search(rf"\b(?:{names}){_POSITION}", text, re.IGNORECASE)):
        return []
    first, second = int(found[2]), int(found[4])
    is_column_first = (found[1] or "").lower().startswith(("x", "c"))
    return [(second, first) if is_column_first else (first, second)]


def _lists(text: str) -> tuple[list[_List], list[_List]]:
    """The closed lists and the unclosed ones. The whole text counts as the last closed list."""
    closed: list[_List] = []
    unclosed = [_List(1)]
    name, line, counted_to = "", 1, 0
    for token in _TOKEN.finditer(text):
        line += text.count("\n", counted_to, token.start())
        counted_to = token.start()
        kind, written = token.lastgroup, token[0]
        if kind == "name":
            name = written.strip("\"' \t:=").lower()
            continue
        if kind == "string" and not name:
            string = _unescaped(written[1:-1])
            unclosed[-1].add(string, Line(line, string))
        elif kind == "word" and not name and unclosed[1:]:
            unclosed[-1].add(written, None)
        elif kind in ("open", "plain"):
            unclosed.append(_List(line, name, _WORD.findall(written)))
        if kind in ("close", "plain") and unclosed[1:]:
            inner = unclosed.pop()
            closed.append(inner)
            if inner.cells and not inner.name:
                unclosed[-1].add(None, Line(inner.line, ",".join(inner.cells)))
        if len(unclosed) > _MAX_DEPTH or len(closed) > _MAX_LISTS:
            raise MazeError(f"There are too many brackets for a grid of tiles, by line {line}.")
        name = ""
    return [*closed, unclosed[0]], unclosed[1:]


def _unescaped(string: str) -> str:
    units = _ESCAPE.sub(lambda escape: escape[2] or chr(int(escape[1], 16)), string)
    # JSON writes an emoji as a pair of surrogates.
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _positions(rows: list[Line]) -> list[Position]:
    pairs = (re.fullmatch(r"(\d{1,4}),(\d{1,4})", row.text) for row in rows)
    return [(int(pair[1]), int(pair[2])) for pair in pairs if pair]
