"""What a watcher sees of a race in which rivals are hidden: how far each racer has got."""

import math

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical

from mazerace.words import clock
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.tui.palette import BOLD, WARNING
from mazerace_client.tui.room.pane import Pane
from mazerace_client.tui.room.player_grid import PlayerGrid
from mazerace_client.tui.room.player_rows import PlayerRow, rows_in_race, status_counts
from mazerace_client.tui.room.race_status import time_left
from mazerace_client.tui.widgets.text_box import TextBox


class ProgressBoard(Pane):
    ABOUT = (
        "In this room nobody is shown where the racers are, so that nobody can follow another. "
        "A racer is stuck after 10 s without getting further. In fog, progress goes by steps taken."
    )

    def __init__(self) -> None:
        super().__init__()
        self._top, self._grid = TextBox(), PlayerGrid()
        self._grid.add_class("framed")
        self._drawn_at = -math.inf

    def compose(self) -> ComposeResult:
        yield self._top
        yield Vertical(self._grid, classes="page")

    def take_focus(self) -> None:
        self._grid.choose_first()
        self._drawn_at = -math.inf
        self.screen.set_focus(self._grid)

    def show(self, now: float) -> None:
        if (race := self.session.race) and now >= self._drawn_at + 1:
            self._drawn_at, rows = now, rows_in_race(self.session, race)
            self._grid.show_rows(rows)
            is_live = self.session.caught_up
            self._top.show(race_summary(race, rows, now) if is_live else RECONNECTING)


RECONNECTING = Text(" Reconnecting…", WARNING)


def race_summary(race: RaceState, rows: list[PlayerRow], now: float) -> Text:
    """To the second, so that it needs drawing only once in each."""
    time = Text(f" {clock(race.elapsed_ms(now))[:-2]}", BOLD)
    counts = status_counts(rows, always=("running", "stuck", "done"))
    return Text("   ").join(filter(None, [time, counts, time_left(race, now)]))
