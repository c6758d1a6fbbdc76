"""The daily maze: the streak, and a calendar of days to race."""

import calendar
import textwrap
from datetime import date, timedelta
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from mazerace.grid import Direction
from mazerace.racing.daily import today
from mazerace.wire.api import Calendar, DayEntry
from mazerace.wire.to_client import Daily
from mazerace.words import counted, ordinal, seconds
from mazerace_client.tui import large_digits, palette
from mazerace_client.tui.daily_notice import daily_notice
from mazerace_client.tui.keys import direction_of
from mazerace_client.tui.medal_looks import medal_disc, solid
from mazerace_client.tui.palette import BOLD, CHOSEN, FAINT, PLAIN
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.sharing import SHARE_KEY, share
from mazerace_client.tui.widgets.banner import Banner
from mazerace_client.tui.widgets.panel import Panel
from mazerace_client.tui.widgets.text_box import TextBox

_DAY_WIDTH = 6
_DAYS_AWAY = {Direction.LEFT: -1, Direction.RIGHT: 1, Direction.UP: -7, Direction.DOWN: 7}
_MARKS = {"gold": "G", "silver": "S", "bronze": "B", None: "✓"}


class DailyScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "race", "race", key_display="Enter"),
        Binding("up", "move", "choose a day", key_display="←↑↓→"),
        SHARE_KEY,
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
        self._month, self._streak = Panel("month", centred=True), Panel("streak", centred=True)
        self._chosen, self._notice = Panel("day", centred=True), TextBox(centred=True)

    def body(self) -> ComposeResult:
        with Vertical(classes="column"):
            yield Banner("Daily maze")
            with Horizontal(classes="fill"):
                yield self._month
                with Vertical(id="beside"):
                    yield from (self._streak, self._chosen)
            yield self._notice

    def least_size(self) -> tuple[int, int]:
        return 7 * _DAY_WIDTH + 2, 17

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
        if action == "share":
            return self._calendar is not None and self._calendar.share is not None
        return action != "source" or self.launcher.profile.server is not None

    def action_share(self) -> None:
        assert self._calendar is not None and self._calendar.share is not None
        share(self, self._calendar.share)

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
        api = await self.launcher.api_of(self._server)
        self._calendar = await api.calendar(self.launcher.player_on(self._server), self._day)
        self._draw()

    def _entry_of(self, day: date) -> DayEntry | None:
        days = self._calendar.days if self._calendar else []
        return next((entry for entry in days if entry.day == day), None)

    def _draw(self) -> None:
        known, day = self._calendar, self._day
        assert known is not None
        self.query_one(Banner).remark(f"on {self._server or 'this machine'}")
        self._month.draw(f"{day:%B %Y}", self._month_lines)
        self._streak.draw("Streak", partial(_streak_lines, known))
        self._chosen.draw(f"{day:%A} {day.day}", self._day_lines)
        self._notice.show(daily_notice(Daily(day, known.counts and day == known.today, streak=0)))
        self.refresh_bindings()

    def _month_lines(self, width: int, height: int) -> list[Text]:
        weeks = calendar.Calendar().monthdatescalendar(self._day.year, self._day.month)
        gap = Text(" " * max(0, (width - 7 * _DAY_WIDTH) // 7))
        rows = [gap.join(Text(f"{name:^{_DAY_WIDTH}}", FAINT) for name in calendar.day_abbr)]
        rows += [gap.join(map(self._square, week)) for week in weeks]
        between = [Text()] * min(2, (height - len(rows)) // (len(rows) - 1))
        return [line for row in rows for line in (*between, row)][len(between) :]

    def _day_lines(self, width: int, height: int) -> list[Text]:
        known, entry = self._calendar, self._entry_of(self._day)
        if not (known and entry):
            return []
        lines = [Text(line) for line in textwrap.wrap(entry.about, width)]
        tried = entry.attempt
        lines += [
            Text(),
            Text(f"Your try: {seconds(tried.time_ms)}" if tried else "Not raced", BOLD),
        ]
        if tried and tried.time_ms:
            lines.append(
                Text(f"{tried.score} points" + f", {tried.medal} medal" * bool(tried.medal))
            )
        if known.place and entry.day == known.today:
            lines.append(Text(f"{ordinal(known.place)} on the board", palette.GOOD))
        disc = [*medal_disc(tried.medal if tried else None), Text()]
        return disc + lines if len(disc + lines) <= height else lines

    def _square(self, day: date) -> Text:
        if day.month != self._day.month:
            return Text(" " * _DAY_WIDTH)
        entry = self._entry_of(day)
        mark, style = " ", PLAIN if entry else FAINT
        if entry and (tried := entry.attempt):
            mark = _MARKS[tried.medal] if tried.time_ms else "×"
            style = solid(tried.medal) if tried.medal else BOLD
        if day == self._day:
            return Text(f"[{day.day:>2} {mark}]", CHOSEN)
        return Text.assemble(" ", (f"{day.day:>2} {mark}", style), " ")


def _streak_lines(known: Calendar, _width: int, _height: int) -> list[Text]:
    digits = large_digits.short(str(known.streak), palette.GOOD if known.streak else FAINT)
    return [*digits, Text(f"Streak {counted(known.streak, 'day')}, best {known.best_streak}")]
