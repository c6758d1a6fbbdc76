"""Where the maze will appear: its edge, its start and its goal, with text that keeps off them."""

import math

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.strip import Strip

from mazerace.grid import Position
from mazerace.wire.to_client import Preview
from mazerace_client.tui import palette
from mazerace_client.tui.widgets.tile_view import TileView

Paragraph = list[Text]

_EDGE = Segment("· ", palette.FAINT)
_LARGE_EDGE = Segment(palette.TRAIL.text, Style(color=palette.WALL_COLOUR))
_WIDEST_RING = 6


class PreviewView(TileView):
    def __init__(self) -> None:
        super().__init__()
        self._drawn: object = None
        self._preview: Preview | None = None
        self._ends: dict[Position, Segment] = {}
        self._line_at: dict[int, Text] = {}

    def draw(self, preview: Preview | None, *wordings: list[Paragraph]) -> None:
        """Shows the first of the wordings that fits round the start and the goal."""
        if self._drawn == (wanted := (preview, wordings, self.size, self.scale)):
            return
        self._drawn, self._preview, self._ends = wanted, preview, {}
        self.show((preview.height, preview.width) if preview else (0, 0), self._look_of)
        if preview:
            self.centre_on(preview.start)
            self._ends = self._ends_of(preview)
        layouts = (self._laid_out(paragraphs) for paragraphs in wordings)
        crowded = dict(enumerate(line for paragraph in wordings[-1] for line in paragraph))
        self._line_at = next(filter(None, layouts), crowded)

    def close_in(self, share: float) -> None:
        """Draws a ring round each end, this share of the way out. At 0 there is none."""
        radius = math.ceil(share * _WIDEST_RING)
        reach = range(-radius, radius + 1) if radius > 1 else ()
        ring = [(r, c) for r in reach for c in reach if round(math.hypot(r, c)) == radius]
        dots = {
            (row + down, col + across): _dot_round(end)
            for (row, col), end in self._ends.items()
            for down, across in ring
        }
        self.place({tile: dot for tile, dot in dots.items() if tile not in self._ends})

    def render_line(self, y: int) -> Strip:
        tiles, width = super().render_line(y), self.size.width
        if y not in self._line_at:
            return tiles
        line = Text.assemble(self._line_at[y])
        line.truncate(width, overflow="ellipsis")
        left = (width - line.cell_len) // 2
        words = Strip(Segment.apply_style(line.render(self.app.console), palette.PLAIN))
        return Strip.join([tiles.crop(0, left), words, tiles.crop(left + line.cell_len, width)])

    def _ends_of(self, preview: Preview) -> dict[Position, Segment]:
        start, goal = preview.start, preview.goal
        flag = palette.GOAL if self.shows(goal) else palette.pointer(palette.GOAL, start, goal)
        return {self.nearest_in_view(goal): flag, start: palette.YOU}

    def _look_of(self, tile: Position) -> Segment:
        assert self._preview is not None
        if tile in self._ends:
            return self._ends[tile]
        row, col = tile
        for (end_row, end_col), end in self._ends.items():
            if abs(row - end_row) == abs(col - end_col) == 1:
                corner = palette.lit_wall(_colour_round(end), self.app.no_color)
                return corner if self.scale == 1 else _dot_round(end)
        is_edge = row in (0, self._preview.height - 1) or col in (0, self._preview.width - 1)
        if not is_edge:
            return palette.FLOOR
        return _EDGE if self.scale == 1 else _LARGE_EDGE

    def _laid_out(self, paragraphs: list[Paragraph]) -> dict[int, Text] | None:
        """Each line by its row: as near the middle as can be, and each paragraph in one piece."""
        height = self.size.height
        spare = height - sum(len(paragraph) + 1 for paragraph in paragraphs) + 1
        for top in reversed(range(max(0, spare) // 2 + 1)):
            line_at: dict[int, Text] = {}
            y = top
            for paragraph in paragraphs:
                while any(self._covers_an_end(*it) for it in enumerate(paragraph, y)):
                    y += 1
                line_at |= dict(enumerate(paragraph, y))
                y += len(paragraph) + 1
            if max(line_at) < height:
                return line_at
        return None

    def _covers_an_end(self, y: int, line: Text) -> bool:
        left = (self.size.width - line.cell_len) // 2
        edges = (left, left + line.cell_len)
        for end in self._ends:
            end_x, end_y = self.offset_of(end)
            is_level = -self.scale <= y - end_y < 2 * self.scale
            if is_level and edges[0] < end_x + 4 * self.scale and end_x - 2 * self.scale < edges[1]:
                return True
        return False


def _dot_round(end: Segment) -> Segment:
    return Segment(palette.PATH.text, Style(color=_colour_round(end)))


def _colour_round(end: Segment) -> str:
    return palette.GOAL_COLOUR if end is palette.YOU else palette.NEAR_GOAL_COLOUR
