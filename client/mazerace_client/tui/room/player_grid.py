"""Players in as many columns as fit. Only the page that shows is drawn, however many they are."""

from collections.abc import Sequence
from functools import lru_cache
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message

from mazerace_client.tui.palette import FAINT
from mazerace_client.tui.room.player_rows import PlayerRow
from mazerace_client.tui.widgets.text_box import TextBox

_LEAST_COLUMN_WIDTH, _GAP = 36, 3
_line_of = lru_cache(1024)(PlayerRow.line)


class PlayerGrid(TextBox, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", "choose a player", key_display="←↑↓→", show=False),
        Binding("left", "move_columns(-1)", show=False),
        Binding("right", "move_columns(1)", show=False),
        Binding("pageup", "move_pages(-1)", show=False),
        Binding("pagedown", "move_pages(1)", "next page", key_display="PgDn", show=False),
    ]

    class Clicked(Message):
        pass

    def __init__(self) -> None:
        super().__init__(classes="fill")
        self._rows: Sequence[PlayerRow] = ()
        self._index = 0
        self._has_moved = False
        self._if_empty = ""

    @property
    def chosen(self) -> PlayerRow | None:
        return self._rows[self._index] if self._rows else None

    def show_rows(self, rows: Sequence[PlayerRow], if_empty: str = "") -> None:
        """A player who has been chosen stays so, wherever their row has gone."""
        chosen = self.chosen.id if self.chosen and self._has_moved else None
        self._rows, self._if_empty = rows, if_empty
        indexes = (index for index, row in enumerate(rows) if row.id == chosen)
        self._index = next(indexes, max(0, min(self._index, len(rows) - 1)))
        self._draw()

    def choose_first(self) -> None:
        self._index, self._has_moved = 0, False

    def action_move(self, by: int) -> None:
        self._index, self._has_moved = max(0, min(self._index + by, len(self._rows) - 1)), True
        self._draw()

    def action_move_columns(self, by: int) -> None:
        self.action_move(by * self._height)

    def action_move_pages(self, by: int) -> None:
        self.action_move(by * self._page_length)

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) is None or at.y >= self._height:
            return
        column = min(at.x // (self._column_width + _GAP), self._columns - 1)
        if (index := self._first + column * self._height + at.y) < len(self._rows):
            self.action_move(index - self._index)
            self.post_message(self.Clicked())

    def on_resize(self) -> None:
        self._draw()

    @property
    def _columns(self) -> int:
        return max(1, (self.size.width + _GAP) // (_LEAST_COLUMN_WIDTH + _GAP))

    @property
    def _column_width(self) -> int:
        return max(1, (self.size.width + _GAP) // self._columns - _GAP)

    @property
    def _height(self) -> int:
        """With more than one page, the last line says which this is."""
        has_pages = len(self._rows) > self._columns * self.size.height
        return max(1, self.size.height - has_pages)

    @property
    def _page_length(self) -> int:
        return self._columns * self._height

    @property
    def _first(self) -> int:
        return self._index - self._index % self._page_length

    def _draw(self) -> None:
        first, height, width = self._first, self._height, self._column_width
        page, chosen = self._rows[first : first + self._page_length], self.chosen
        digits = len(str(max((it.place or 0 for it in page), default=0) or ""))
        cells = [_line_of(it, width, digits, is_chosen=it is chosen) for it in page]
        lines = [Text(" " * _GAP).join(cells[y::height]) for y in range(height)]
        if not page:
            lines[0] = Text(self._if_empty, FAINT)
        elif len(page) < len(self._rows):
            where = f"{first + 1} to {first + len(page)} of {len(self._rows)}"
            lines.append(Text(f"{where}: PgUp and PgDn for more", FAINT))
        self.show(*lines)
