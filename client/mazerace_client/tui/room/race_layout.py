"""How large the tiles are, and what there is room for beside the maze."""

from typing import NamedTuple

from textual.geometry import Size

from mazerace_client.tui.large_tiles import scale_within

# The line above the maze, the line below it, and the line of keys.
_OTHER_LINES = 3
_PANEL_WIDTHS = 30, 38
_LEAST_WIDTH_FOR_PANEL = 100
_MAP_WIDTH, _LEAST_WIDTH_FOR_MAP = 20, 80


class RaceLayout(NamedTuple):
    scale: int
    side: Size
    """Of the space beside the maze."""
    has_panel: bool
    has_map: bool


def layout_for(shape: tuple[int, ...], terminal: Size) -> RaceLayout:
    """The countdown and the race both use this, so that the maze appears where it was promised."""
    (rows, cols), width, height = shape, terminal.width, max(1, terminal.height - _OTHER_LINES)
    scale = scale_within(shape, width, height)
    spare, (narrowest, widest) = width - 2 * cols * scale, _PANEL_WIDTHS
    scrolls = spare < 0 or rows > height
    if width >= _LEAST_WIDTH_FOR_PANEL and (spare >= narrowest or spare < 0):
        side = min(widest, spare if spare > 0 else width // 3)
        return RaceLayout(scale, Size(side, height), has_panel=True, has_map=scrolls)
    has_map = scrolls and width >= _LEAST_WIDTH_FOR_MAP and not 0 <= spare < _MAP_WIDTH
    return RaceLayout(scale, Size(_MAP_WIDTH if has_map else 0, height), False, has_map)
