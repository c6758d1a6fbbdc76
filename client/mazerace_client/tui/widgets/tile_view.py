"""A window onto a grid of square tiles, each `scale` lines high and twice as wide."""

from collections.abc import Callable, Iterable
from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from mazerace.grid import Position
from mazerace_client.tui import palette
from mazerace_client.tui.large_tiles import enlarged, scale_within

Look = Callable[[Position], Segment]


class TileView(Widget):
    """Only the tiles in the window are ever looked at, so a maze's size costs nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.scale = 1
        self._shape = (0, 0)
        self._look: Look = lambda _: palette.FLOOR
        self._sprites: dict[Position, Segment] = {}
        self._corner = (0, 0)
        """The tile at the window's top left. Negative where a small grid is centred."""
        self._followed: Position = (0, 0)
        self._framed_for = (0, 0)
        self._rows_drawn: dict[int, list[Strip]] = {}
        """During one repaint, since the lines of a row of large tiles are made together."""

    def show(self, shape: tuple[int, ...], look: Look) -> None:
        self._shape, self._look = (shape[0], shape[1]), look
        self._look_at(self._corner)
        self.refresh()

    def repaint(self, tiles: Iterable[Position]) -> None:
        """A line is drawn from its left end anyway, so each row needs only one region."""
        cols_by_row: dict[int, list[int]] = {}
        for row, col in tiles:
            cols_by_row.setdefault(row, []).append(col)
        if not cols_by_row:
            return
        window, scale = self.window, self.scale
        spans = (
            Region.from_corners(min(cols), row, max(cols) + 1, row + 1).intersection(window)
            for row, cols in cols_by_row.items()
        )
        regions = [
            Region(*self.offset_of((it.y, it.x)), 2 * scale * it.width, scale) for it in spans if it
        ]
        if regions:
            self.refresh(*regions)

    def set_scale(self, scale: int) -> None:
        if scale != self.scale:
            self.scale = scale
            self.centre_on(self._followed)
            self.refresh()

    def ground_at(self, tile: Position) -> str | None:
        """The colour behind whatever is on a tile. None is the terminal's own."""
        return None

    @property
    def window(self) -> Region:
        """In tiles."""
        (top, left), (height, width) = self._corner, self._span
        return Region(left, top, width, height)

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
        row, col = self._corner[0] + y // self.scale, self._corner[1] + x // (2 * self.scale)
        return (row, col) if 0 <= row < self._shape[0] and 0 <= col < self._shape[1] else None

    def offset_of(self, tile: Position) -> tuple[int, int]:
        """The inverse of `tile_at`."""
        down, across = tile[0] - self._corner[0], tile[1] - self._corner[1]
        return across * 2 * self.scale, down * self.scale

    def render_lines(self, crop: Region) -> list[Strip]:
        # The resize event comes a frame too late: that frame would show the wrong tiles.
        if self._framed_for != self._span:
            self._framed_for = self._span
            self.follow(self._followed)
        try:
            return super().render_lines(crop)
        finally:
            self._rows_drawn.clear()

    def render_line(self, y: int) -> Strip:
        down, line = divmod(y, self.scale)
        if line == 0 or down not in self._rows_drawn:
            self._rows_drawn[down] = self._draw_row(down)
        return self._rows_drawn[down][line]

    def _draw_row(self, down: int) -> list[Strip]:
        (width, height), scale = self.size, self.scale
        row, left = self._corner[0] + down, self._corner[1]
        if not 0 <= row < self._shape[0] or down >= height // scale:
            return [Strip.blank(width, palette.PLAIN)] * scale
        cols = range(max(0, left), min(self._shape[1], left + width // (2 * scale)))
        tiles: list[tuple[Segment, str | None]] = [(palette.FLOOR, None)] * -left
        sprite_at, look, ground_at = self._sprites.get, self._look, self.ground_at
        tiles += [(sprite_at(at := (row, col)) or look(at), ground_at(at)) for col in cols]
        lines: list[list[Segment]] = [[] for _ in range(scale)]
        for (tile, ground), run in groupby(tiles):
            count = len(list(run))
            for line, parts in zip(lines, enlarged(tile, ground, scale), strict=True):
                if count > 1 and len(parts) == 1:
                    line.append(Segment(parts[0].text * count, parts[0].style))
                else:
                    line += parts * count
        drawn = 2 * scale * len(tiles)
        rest = [Segment(" " * (width - drawn), palette.PLAIN)] if width > drawn else []
        return [Strip(line + rest, max(width, drawn)) for line in lines]

    @property
    def _span(self) -> tuple[int, int]:
        width, height = self.size
        return height // self.scale, width // (2 * self.scale)

    def _look_at(self, wanted: Position) -> None:
        top, left = (
            -((span - extent) // 2) if extent <= span else min(max(corner, 0), extent - span)
            for corner, extent, span in zip(wanted, self._shape, self._span, strict=True)
        )
        if (top, left) != self._corner:
            self._corner = top, left
            self.refresh()


class GrowingView(TileView):
    """Its tiles are as large as its own size allows."""

    def show(self, shape: tuple[int, ...], look: Look) -> None:
        super().show(shape, look)
        self._grow()

    def render_lines(self, crop: Region) -> list[Strip]:
        self._grow()
        return super().render_lines(crop)

    def _grow(self) -> None:
        if all(self._shape):
            self.set_scale(scale_within(self._shape, *self.size))


def _is_clear_of_edges(offset: int, span: int) -> bool:
    margin = span // 5
    return margin <= offset < span - margin
