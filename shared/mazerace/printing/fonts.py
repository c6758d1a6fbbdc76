"""The typeface as ReportLab knows it, for measuring text and for embedding in a PDF."""

from functools import cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from mazerace.drawing import typeface


@cache
def font_name(is_bold: bool) -> str:
    name, file = ("Roboto-Bold", typeface.BOLD) if is_bold else ("Roboto", typeface.REGULAR)
    pdfmetrics.registerFont(TTFont(name, file))
    return name


def width_of(text: str, size: float, *, is_bold: bool = False) -> float:
    return pdfmetrics.stringWidth(text, font_name(is_bold), size)


def size_to_fit(text: str, size: float, room: float, *, is_bold: bool = False) -> float:
    """`size`, or less if the text would then be wider than `room`."""
    return size * room / max(room, width_of(text, size, is_bold=is_bold))
