"""The daily maze: the streak, and a calendar of days to race."""

import calendar
from datetime import date, timedelta
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mazerace.grid import Direction
from mazerace.racing.daily import today
from mazerace.wire.api import Calendar, DayEntry, RaceEntry
from mazerace.wire.to_client import Daily
from mazerace.words import counted, seconds
from mazerace_client.core.network.api import Api
from mazerace_client.tui import palette
from mazerace_client.tui.daily_notice import daily_notice
from mazerace_client.tui.keys import direction_of
from mazerace_client.tui.palette import ACCENT, BOLD, CHOSEN, FAINT, PLAIN
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.widgets.text_box import TextBox

_DAY_WIDTH = 6
_DAYS_AWAY = {Direction.LEFT: -1, Direction.RIGHT: 1, Direction.UP: -7, Direction.DOWN: 7}
_MARKS = {"gold": "G", "silver": "S", "bronze": "B", None: "✓"}


class DailyScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "race", "race", key_display="Enter"),
        Binding("up", "move", "choose a day", key_display="←↑↓→"),
        Binding(
            "tab", "source", "server", key_display="Tab", tooltip="this machine or last server"
        ),
    ]
    ABOUT = (
        "Everybody gets the same maze each day, from midnight UTC. Your first try counts: finish "
        "it, and your streak grows. Later tries and earlier days are practice.\n\n"
        "G, S and B are medals, ✓ is a finish without one, and × a try that was not finished."
    )

    def __init__(self, server: str | None = None) -> None:
        super().__init__()
        self._server = server
        self._calendar: Calendar | None = None
        self._day = today()
        self._page = TextBox(centred=True, classes="fill")

    def body(self) -> ComposeResult:
        yield self._page

    def least_size(self) -> tuple[int, int]:
        return 7 * _DAY_WIDTH, 17

    def on_mount(self) -> None:
        self.attempt(self._load)

    def on_key(self, event: events.Key) -> None:
        if self._calendar and (direction := direction_of(event)):
            event.stop()
            self._day = min(self._day + timedelta(_DAYS_AWAY[direction]), self._calendar.today)
            self._draw()
            if self._entry_of(self._day) is None:
                self.attempt(self._load)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "source" or self.launcher.profile.server is not None

    def action_source(self) -> None:
        self._server = None if self._server else self.launcher.profile.server
        self.attempt(self._load)

    def action_race(self) -> None:
        async def race() -> None:
            # Go by what the screen shows, even if it was drawn before midnight.
            known = self._calendar
            counts = known is None or (known.counts and self._day == known.today)
            await self.enter_room(self.launcher.daily(self._server, None if counts else self._day))
            await self._load()

        self.attempt(race)

    async def _load(self) -> None:
        api = Api(self._server or await self.launcher.private_server())
        self._calendar = await api.calendar(self.launcher.player_on(self._server), self._day)
        self._draw()

    def _entry_of(self, day: date) -> DayEntry | None:
        days = self._calendar.days if self._calendar else []
        return next((entry for entry in days if entry.day == day), None)

    def _draw(self) -> None:
        known, day, entry = self._calendar, self._day, self._entry_of(self._day)
        assert known is not None
        weeks = calendar.Calendar().monthdatescalendar(day.year, day.month)
        self._page.show(
            Text.assemble(("Daily maze", BOLD), (f"  on {self._server or 'this machine'}", FAINT)),
            Text(f"Streak {counted(known.streak, 'day')}, best {known.best_streak}"),
            Text(),
            Text(f"{day:%B %Y}", ACCENT),
            Text("".join(f" {name:<{_DAY_WIDTH - 1}}" for name in calendar.day_abbr), FAINT),
            *(Text.assemble(*map(self._square, week)) for week in weeks),
            *[Text()] * (7 - len(weeks)),
            Text(f"{day:%A} {day.day}: {entry.about}" if entry else ""),
            Text(_result(entry.attempt) if entry and entry.attempt else ""),
            daily_notice(Daily(day, known.counts and day == known.today, streak=0)),
        )

    def _square(self, day: date) -> Text:
        if day.month != self._day.month:
            return Text(" " * _DAY_WIDTH)
        entry = self._entry_of(day)
        usual_style = PLAIN if entry else FAINT
        style = CHOSEN if day == self._day else usual_style
        mark = Text(" ")
        if entry and (tried := entry.attempt):
            symbol = _MARKS[tried.medal] if tried.time_ms else "×"
            mark = Text(symbol, palette.MEDALS[tried.medal] if tried.medal else BOLD)
        return Text.assemble((f" {day.day:>2} ", style), mark, " ")


def _result(attempt: RaceEntry) -> str:
    medal = f", {attempt.medal} medal" if attempt.medal else ""
    return f"Your try: {seconds(attempt.time_ms)}, {attempt.score} points{medal}"
