"""A window onto a grid of square tiles, each two columns wide."""

from collections.abc import Callable, Iterable
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from mazerace.grid import Position
from mazerace_client.tui import palette

Look = Callable[[Position], Segment]


class TileView(Widget):
    """Only the tiles in the window are ever looked at, so a maze's size costs nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._shape = (0, 0)
        self._look: Look = lambda _: palette.FLOOR
        self._sprites: dict[Position, Segment] = {}
        self._corner = (0, 0)
        """The tile at the window's top left. Negative where a small grid is centred."""
        self._followed: Position = (0, 0)
        self._framed_for = (0, 0)

    def show(self, shape: tuple[int, ...], look: Look) -> None:
        self._shape, self._look = (shape[0], shape[1]), look
        self._look_at(self._corner)
        self.refresh()

    def repaint(self, tiles: Iterable[Position]) -> None:
        for tile in tiles:
            if self.shows(tile):
                self.refresh(Region(*self.offset_of(tile), 2, 1))

    def place(self, sprites: dict[Position, Segment]) -> None:
        """Draw these over the tiles, instead of the last ones."""
        before, self._sprites = self._sprites, sprites
        self.repaint(tile for tile in before | sprites if before.get(tile) != sprites.get(tile))

    def follow(self, position: Position) -> None:
        """Keep a tile in view. Scrolling redraws every line, so scroll rarely and far."""
        self._followed = position
        top, left = (
            corner if _is_clear_of_edges(at - corner, span) else at - span // 2
            for at, corner, span in zip(position, self._corner, self._span, strict=True)
        )
        self._look_at((top, left))

    def centre_on(self, position: Position) -> None:
        self._followed = position
        self._look_at((position[0] - self._span[0] // 2, position[1] - self._span[1] // 2))

    def pan(self, down: int, across: int) -> None:
        self._look_at((self._corner[0] + down, self._corner[1] + across))

    def shows(self, position: Position) -> bool:
        return self.nearest_in_view(position) == position

    def nearest_in_view(self, position: Position) -> Position:
        (top, left), (height, width) = self._corner, self._span
        row, col = position
        return min(max(row, top), top + height - 1), min(max(col, left), left + width - 1)

    def tile_at(self, x: int, y: int) -> Position | None:
        row, col = self._corner[0] + y, self._corner[1] + x // 2
        return (row, col) if 0 <= row < self._shape[0] and 0 <= col < self._shape[1] else None

    def offset_of(self, tile: Position) -> tuple[int, int]:
        """The inverse of `tile_at`."""
        return (tile[1] - self._corner[1]) * 2, tile[0] - self._corner[0]

    def render_lines(self, crop: Region) -> list[Strip]:
        # The resize event comes a frame too late: that frame would show the wrong tiles.
        if self._framed_for != self._span:
            self._framed_for = self._span
            self.follow(self._followed)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row, left, width = self._corner[0] + y, self._corner[1], self.size.width
        if not 0 <= row < self._shape[0]:
            return Strip.blank(width, palette.PLAIN)
        cols = range(max(0, left), min(self._shape[1], left + self._span[1]))
        tiles = [palette.FLOOR] * -left
        tiles += [self._sprites.get((row, col)) or self._look((row, col)) for col in cols]
        runs = [Segment(tile.text * len(list(run)), tile.style) for tile, run in groupby(tiles)]
        return Strip(runs, 2 * len(tiles)).adjust_cell_length(width, palette.PLAIN)

    @property
    def _span(self) -> tuple[int, int]:
        return self.size.height, self.size.width // 2

    def _look_at(self, wanted: Position) -> None:
        top, left = (
            -((span - extent) // 2) if extent <= span else min(max(corner, 0), extent - span)
            for corner, extent, span in zip(wanted, self._shape, self._span, strict=True)
        )
        if (top, left) != self._corner:
            self._corner = top, left
            self.refresh()


def _is_clear_of_edges(offset: int, span: int) -> bool:
    margin = span // 5
    return margin <= offset < span - margin
