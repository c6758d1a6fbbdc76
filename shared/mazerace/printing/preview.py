"""A page as a PNG, to show before it is printed."""

from collections.abc import Iterable
from html import escape

import resvg_py

from mazerace.drawing import typeface
from mazerace.printing.marks import Group, Mark, Page, Shape, Text

_PIXELS_A_POINT = 1.5


def preview_of(page: Page) -> bytes:
    width, height = (round(side * _PIXELS_A_POINT) for side in (page.width, page.height))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="Roboto" stroke-linejoin="round">'
        f"{_elements([Group(page.marks, 0, 0, _PIXELS_A_POINT)])}</svg>"
    )
    fonts = [typeface.REGULAR, typeface.BOLD]
    return resvg_py.svg_to_bytes(svg, background="white", skip_system_fonts=True, font_files=fonts)


def _elements(marks: Iterable[Mark]) -> str:
    return "".join(map(_element, marks))


def _element(mark: Mark) -> str:
    match mark:
        case Shape():
            fill = f"rgb{mark.fill}" if mark.fill else "none"
            return (
                f'<path d="{mark.path}" fill="{fill}" '
                f'stroke="rgb{mark.colour}" stroke-width="{mark.width}" '
                f'stroke-linecap="{"square" if mark.is_square else "round"}"/>'
            )
        case Text():
            return (
                f'<text x="{mark.x}" y="{mark.baseline}" font-size="{mark.size}" '
                f'font-weight="{"bold" if mark.is_bold else "normal"}" fill="rgb{mark.colour}">'
                f"{escape(mark.text)}</text>"
            )
        case Group():
            transform = f"translate({mark.x} {mark.y}) scale({mark.scale})"
            return f'<g transform="{transform}">{_elements(mark.marks)}</g>'
