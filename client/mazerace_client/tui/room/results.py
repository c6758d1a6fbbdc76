"""The results: the maze with your trail, where the time went, and the standings."""

from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.message import Message

from mazerace.grid import MazeError
from mazerace.maze import Maze
from mazerace.wire.to_client import Results
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.tui.replay import ReplayScreen
from mazerace_client.tui.room.between_races import BetweenRacesPane
from mazerace_client.tui.room.report import Report
from mazerace_client.tui.room.review import ReviewScreen
from mazerace_client.tui.widgets.minimap import Minimap
from mazerace_client.tui.widgets.text_box import TextBox


class ResultsPane(BetweenRacesPane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "ready", "rematch", key_display="Enter"),
        Binding("1", "review", "review", key_display="1", tooltip="your wrong turns on the maze"),
        Binding("2", "replay", "replay", key_display="2"),
        Binding("3", "ghost", "ghost", key_display="3", tooltip="race your best run on this maze"),
        Binding(
            "tab",
            "screen.flip",
            "lobby",
            key_display="Tab",
            tooltip="settings and bots, and a cup's table",
        ),
        Binding("up", "scroll_table(-1)", show=False),
        Binding("down", "scroll_table(1)", "scroll the standings", key_display="↑↓", show=False),
    ]
    ABOUT = (
        "Par is the shortest path at full pace. The score is 1000 for that, and falls with every "
        "extra step and second. Medals go by the score, and take less where pieces need thought. "
        "Gold also takes no hints, and seven choices in eight right the first time. A "
        "choice is a junction with a deep wrong way."
    )

    @dataclass
    class RaceGhost(Message):
        maze: Maze

    @dataclass
    class Shareable(Message):
        line: str

    def __init__(self) -> None:
        super().__init__()
        self._headline, self._table = TextBox(), TextBox(id="table")
        self._minimap, self._breakdown = Minimap(), TextBox(id="review")
        self._results: Results | None = None
        self._report: Report | None = None
        self._ghost_raced: RecordedRun | None = None
        self._first_row = 0

    def compose(self) -> ComposeResult:
        yield from (self._headline, self._table)
        with Horizontal(classes="page"):
            yield self._minimap
            with Vertical(id="beside"):
                yield from (self._breakdown, self._chat)
        yield self._status

    def show(self, now: float) -> None:
        session = self.session
        if session.results is not None and session.results is not self._results:
            self._load_results(session.results)
        if (report := self._report) is None:
            return
        self._chat.display = not self.local_player.plan.solo
        self.show_status_and_chat(now, report.share_line or "")
        sizes = self.app.size, self._breakdown.size.width
        if self.needs_redraw(report, session.room, sizes, self._first_row):
            self._headline.show(report.headline())
            breakdown = report.breakdown(self._breakdown.size.width, self._ghost_raced)
            legend = [] if self._chat.display else [Text(), *self._minimap.legend()]
            advice = report.advice(self._breakdown.size.width)
            self._breakdown.show(*report.verdict_on_maze(), *breakdown, *advice, *legend)
            heading, *rows = report.table(session, self.app.size.width)
            shown = rows[self._first_row : self._first_row + self._rows_that_fit]
            self._table.show(heading, *shown)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        report = self._report
        if action == "ghost":
            has_finished = bool(report and report.yours and report.yours.finished)
            return has_finished and self.local_player.plan.solo
        return self.can_be_ready if action == "ready" else report is not None

    def action_review(self) -> None:
        assert self._report is not None
        self.app.push_screen(ReviewScreen(self._report))

    def action_replay(self) -> None:
        assert self._report is not None
        if replay := self.local_player.replay:
            place = self._report.yours.place if self._report.yours else 1
            self.app.push_screen(ReplayScreen(replay, place, may_race=False))
        else:
            self.local_player.tell("There is no replay of this race yet.")

    def action_ghost(self) -> None:
        assert self._report is not None
        self.post_message(self.RaceGhost(self._report.maze))

    def action_scroll_table(self, by: int) -> None:
        rows = len(self._results.standings) if self._results else 0
        self._first_row = max(0, min(self._first_row + by, rows - self._rows_that_fit))

    @property
    def _rows_that_fit(self) -> int:
        """As many rows of standings as leave the classic maze the eleven lines that it needs."""
        return max(3, self.app.size.height - (18 if self._chat.display else 16))

    def _load_results(self, results: Results) -> None:
        session, plan = self.session, self.local_player.plan
        self._results, self._first_row, self._ghost_raced = results, 0, plan.ghost
        try:
            self._report = report = Report(results, session.you, session.your_run)
        except MazeError:
            self._report = None
            return
        self._minimap.show(report.maze, report.path, report.review, report.trail)
        if line := report.share_line:
            self.post_message(self.Shareable(line))
        if report.yours and session.your_run:
            recorded = RecordedRun(report.maze, session.your_run.run, report.yours)
            self.local_player.keep_faster_ghost(recorded)
        self.refresh_bindings()
