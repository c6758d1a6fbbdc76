"""A cup between rounds: the table, what changed and what comes next. At the end, the podium."""

from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from mazerace.wire.to_client import CupProgress, CupRow
from mazerace.words import counted
from mazerace_client.tui import palette
from mazerace_client.tui.palette import BOLD, FAINT, GOOD, PLAIN, WARNING
from mazerace_client.tui.room.between_races import BetweenRacesPane
from mazerace_client.tui.room.podium import Placed, podium
from mazerace_client.tui.widgets.text_box import TextBox

_PODIUM_SIZE = 42, 6


class CupPane(BetweenRacesPane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "ready", "ready", key_display="Enter"),
        Binding(
            "tab", "screen.flip", "the race", key_display="Tab", tooltip="the race, then the lobby"
        ),
    ]
    ABOUT = (
        "Places earn 10, 8, 6, 5, 4, 3 and 2 points, and any other finish 1. If points are level, "
        "the best single round wins, then the next best, and then the latest.\n\n"
        "Points stay with you if you leave and come back. If the host changes the settings, they "
        "apply from the next round, and the points stand."
    )

    def __init__(self) -> None:
        super().__init__()
        self._top, self._table = TextBox(id="cup-top"), TextBox(classes="fill")

    def compose(self) -> ComposeResult:
        yield self._top
        with Horizontal(classes="page"):
            yield self._table
            with Vertical(id="beside"):
                yield self._chat
        yield self._status

    def show(self, now: float) -> None:
        session, room = self.session, self.session.room
        assert room and room.cup and session.results and session.results.cup
        is_over, table = room.cup.round >= room.cup.rounds, session.results.cup.table
        self.show_status_and_chat(now, "Press Enter for another cup.")
        is_cut_short = self.local_player.ended_by is not None
        if self.needs_redraw(room, session.results.race, self._table.size, is_cut_short):
            if is_over:
                top = self._podium(table)
            elif is_cut_short:
                rounds = f"round {room.cup.round} of {room.cup.rounds}"
                top = [Text(), Text(f" The cup was cut short after {rounds}", WARNING)]
            else:
                top = _next_round_lines(room.cup, room.about)
            self._top.show(*top)
            self._table.show(*self._rows(table))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.can_be_ready

    def _podium(self, table: list[CupRow]) -> list[Text]:
        if not table:
            return []
        winner = "You win" if table[0].id == self.session.you else f"{table[0].name} wins"
        placed = [
            Placed(self._token(row), row.name, place, counted(row.points, "point"))
            for place, row in enumerate(table, 1)
        ]
        lines = (Text.assemble("   ", line) for line in podium(placed, *_PODIUM_SIZE))
        return [Text(f" {winner} the cup!", GOOD), *lines]

    def _token(self, row: CupRow) -> Segment:
        return palette.token_of(self.session.players.get(row.id), self.session.you)

    def _rows(self, table: list[CupRow]) -> list[Text]:
        session, space = self.session, max(2, self._table.size.height - 1)
        name_width = max(8, self._table.size.width - 22)
        places = list(enumerate(table, 1))
        if len(table) > space:
            space -= 1  # The last line says how many are left out.
        yours = [it for it in places[space:] if it[1].id == session.you]
        lines = [Text(f"{'':{name_width + 9}}{'points':>6}{'now':>5}", FAINT)]
        for place, row in [*places[: space - len(yours)], *yours]:
            arrow = (" ▲", GOOD) if row.moved > 0 else (" ▼", WARNING)
            moved = arrow if row.moved else ("  ", WARNING)
            token = palette.swatch(self._token(row))
            name = Text.assemble(row.name, ("  bot" if row.bot else "", FAINT))
            name = palette.fitted(name, name_width)
            points = f"{row.points:>6}", (f"{row.gained:>+5}" if row.gained else "", GOOD)
            style = BOLD if row.id == session.you else PLAIN
            lines.append(
                Text.assemble(f"{place:>3}", moved, " ", token, " ", name, *points, style=style)
            )
        if len(table) > space:
            lines.append(Text(f"{'':9}and {len(table) - space} more", FAINT))
        return lines


def _next_round_lines(cup: CupProgress, about: str) -> list[Text]:
    heading = Text(f" The cup after round {cup.round} of {cup.rounds}", BOLD)
    return [Text(), heading, Text.assemble((" Next  ", FAINT), about)]
