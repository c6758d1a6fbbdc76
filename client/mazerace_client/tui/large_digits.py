"""Numbers that can be read from the corner of the eye."""

from rich.style import Style
from rich.text import Text

# Each digit is five rows of three dots; a row is written as three bits.
_DIGITS = ("75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717")
_COLON = ["0", "1", "0", "1", "0"]


def tall(number: str, colour: str, *, no_color: bool, scale: int = 1) -> list[Text]:
    """Each dot is a tile."""
    dot = ("██" * scale, Style()) if no_color else ("  " * scale, Style(bgcolor=colour))
    rows = [row for row in _dots(number) for _ in range(scale)]
    return [Text.assemble(*(dot if bit == "1" else "  " * scale for bit in row)) for row in rows]


def short(number: str, style: Style) -> list[Text]:
    """Three lines high."""
    rows = _dots(number)
    rows.append("0" * len(rows[0]))
    pairs = (zip(upper, lower, strict=True) for upper, lower in (rows[:2], rows[2:4], rows[4:]))
    return [Text("".join(" ▄▀█"[int(a + b, 2)] for a, b in line), style) for line in pairs]


def _dots(number: str) -> list[str]:
    signs = (
        _COLON if sign == ":" else [f"{int(row):03b}" for row in _DIGITS[int(sign)]]
        for sign in number
    )
    return ["0".join(row) for row in zip(*signs, strict=True)]
