"""The typeface of cards and printed sheets. It has Latin, Greek and Cyrillic letters."""

from functools import cache
from importlib.resources import files

REGULAR = str(files("font_roboto") / "files" / "Roboto-Regular.ttf")
BOLD = str(files("font_roboto") / "files" / "Roboto-Bold.ttf")


def missing_letters(text: str) -> list[str]:
    return [letter for letter in text if ord(letter) not in _code_points()]


@cache
def _code_points() -> frozenset[int]:
    # ReportLab is slow to import, and most starts don't need it.
    from reportlab.pdfbase.ttfonts import TTFontFile

    return frozenset(TTFontFile(BOLD).charToGlyph)
