"""Tiles that are not a character each: half of one, or several side by side."""

from mazerace.files.sketch import Line

_UPPER, _LOWER = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")


def with_whole_tiles(lines: list[Line]) -> list[Line]:
    top = lines[0].text.strip()
    if "▀" in top or "▄" in top:
        halves = [Line(n, text.translate(half)) for n, text in lines for half in (_UPPER, _LOWER)]
        return [line for line in halves if line.text.strip()]
    if top.startswith("[][]"):
        return [Line(number, text.replace("[]", "##")) for number, text in lines]
    return lines
