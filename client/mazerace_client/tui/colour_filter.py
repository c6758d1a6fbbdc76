"""The last step in drawing any line: the theme's colours, then what the terminal can show."""

import colorsys
import os
from functools import lru_cache

from rich.color import Color
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.filter import LineFilter

from mazerace_client.tui.themes import Theme, theme_named

_BLACK, _RED, _GREEN, _YELLOW, _BLUE, _MAGENTA, _CYAN, _WHITE, _GREY = range(9)
_UP_TO_HUE = ((28, _RED), (70, _YELLOW), (165, _GREEN), (205, _CYAN), (265, _BLUE), (345, _MAGENTA))
# The Linux console's font has half blocks, but no quarter blocks and no Braille. It lacks three
# teams' shapes too, and teams that share one of its few colours differ only by shape.
_CONSOLE_GLYPHS = str.maketrans("▟▙▛▜▗▖▝▘▞▚★⬢✚", "████▄▄▀▀██*○+") | dict.fromkeys(
    range(0x2801, 0x2900), "·"
)


@lru_cache(16)
def filter_for(theme_name: str, console: Console) -> LineFilter:
    """Textual keeps each filtered line for as long as it is given the same filter."""
    is_linux_console = os.getenv("TERM") == "linux"
    has_16_colours = is_linux_console or console.color_system in ("standard", "windows")
    return ColourFilter(theme_named(theme_name), has_16_colours, is_linux_console)


def rgb_of(colour: str) -> str:
    """For a style sheet, which can't name one of the 256 colours."""
    return Color.parse(colour).get_truecolor().hex


class ColourFilter(LineFilter):
    def __init__(self, theme: Theme, has_16_colours: bool, is_linux_console: bool) -> None:
        super().__init__(enabled=bool(theme.swaps) or has_16_colours)
        self._swaps = {name: to for it, to in theme.swaps.items() for name in (it, rgb_of(it))}
        self._has_16_colours = has_16_colours
        self._is_linux_console = is_linux_console
        self._restyled = lru_cache(1024)(self._restyle)

    def apply(self, segments: list[Segment], background: TextualColor) -> list[Segment]:
        return [
            Segment(
                text.translate(_CONSOLE_GLYPHS) if self._is_linux_console else text,
                style and self._restyled(style),
            )
            for text, style, _ in segments
        ]

    def _restyle(self, style: Style) -> Style:
        ink, paper = self._swapped(style.color), self._swapped(style.bgcolor)
        if not self._has_16_colours:
            return style + Style.from_color(ink, paper)
        is_reversed = bool(style.reverse)
        ink = _basic(ink, is_background=is_reversed)
        paper = _basic(paper, is_background=not is_reversed)
        if ink and paper and ink == paper and not ink.is_default:
            ink = Color.from_ansi(_GREY if paper.number == _BLACK else _BLACK)
        # Such terminals draw bold as bright, which would turn black to grey.
        has_black_ink = ink is not None and ink.number == _BLACK
        return style + Style(color=ink, bgcolor=paper, bold=False if has_black_ink else None)

    def _swapped(self, colour: Color | None) -> Color | None:
        swap = colour and self._swaps.get(colour.name)
        return Color.parse(swap) if swap else colour


def _basic(colour: Color | None, *, is_background: bool) -> Color | None:
    """One of the first eight colours, by hue: the Linux console has no bright backgrounds.

    Rich's nearest colour to a muted one is bright black, which is invisible there.
    """
    if colour is None or colour.is_system_defined:
        return colour
    hue, saturation, value = colorsys.rgb_to_hsv(*colour.get_truecolor().normalized)
    if saturation >= 0.2:
        return Color.from_ansi(next((it for most, it in _UP_TO_HUE if hue * 360 < most), _RED))
    if value < 0.35:
        return Color.from_ansi(_BLACK)
    return Color.from_ansi(_WHITE if is_background or value > 0.6 else _GREY)
