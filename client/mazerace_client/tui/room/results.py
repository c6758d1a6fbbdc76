"""The results: the podium and standings, your medal, and where on the maze the time went."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.message import Message

from mazerace.grid import MazeError
from mazerace.maze import Maze
from mazerace.wire.to_client import Phase, Results
from mazerace.words import counted
from mazerace_client.core.network.api import Api
from mazerace_client.tui.campaign.medal_times import ABOUT_MEDALS
from mazerace_client.tui.maze_look import WallStyle
from mazerace_client.tui.replay import ReplayScreen
from mazerace_client.tui.review import ReviewScreen
from mazerace_client.tui.room import result_panels as panels
from mazerace_client.tui.room.between_races import BetweenRacesPane
from mazerace_client.tui.room.report import Report
from mazerace_client.tui.sharing import SHARE_KEY, share
from mazerace_client.tui.widgets.minimap import Minimap
from mazerace_client.tui.widgets.panel import Panel
from mazerace_client.tui.widgets.text_box import TextBox


class ResultsPane(BetweenRacesPane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "ready", "rematch", key_display="Enter"),
        Binding("enter", "next_round", "next round", key_display="Enter"),
        Binding("1", "review", "review", key_display="1", tooltip="your wrong turns on the maze"),
        Binding("2", "replay", "replay", key_display="2"),
        Binding("3", "ghost", "ghost", key_display="3", tooltip="race your best run on this maze"),
        SHARE_KEY,
        Binding(
            "tab",
            "lobby",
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
        self._headline, self._podium = Panel("headline"), Panel("podium", centred=True)
        self._medal, self._time, self._table = Panel("medal"), Panel("time"), Panel("table")
        self._picture, self._minimap = Panel("picture", centred=True), Minimap()
        self._maze_frame, self._legend = (
            Vertical(id="maze", classes="framed"),
            TextBox(centred=True),
        )
        self._results: Results | None = None
        self._report: Report | None = None
        self._first_row: int | None = None
        self._run_drawn_from: object = None

    def about(self) -> str:
        return ABOUT_MEDALS if self._results and self._results.stage else self.ABOUT

    def compose(self) -> ComposeResult:
        yield self._headline
        with Horizontal(classes="fill"):
            with Vertical(id="figures"):
                yield from (self._podium, self._medal, self._time)
            with Vertical(classes="fill"):
                with Container(id="field"):
                    yield from (self._table, self._chat)
                with self._maze_frame:
                    yield from (self._picture, self._minimap, self._legend)
        yield self._status

    def show(self, now: float) -> None:
        session = self.session
        if session.results is not None and session.results is not self._results:
            self._load_results(session.results)
        if (report := self._report) is None:
            return
        self._chat.display = not self.local_player.plan.solo
        self.show_status_and_chat(now, report.share_line or "")
        room, frame = session.room, self._maze_frame.size
        if self.needs_redraw(report, room, self._first_row, self._table.size):
            self._draw_field(report)
        # The room changes with every ping and ready, which is too often to draw a maze again.
        style = self.game_screen.wall_style
        if self._run_drawn_from != (report, frame, style):
            self._run_drawn_from = report, frame, style
            self._draw_run(report, style)

    def _draw_field(self, report: Report) -> None:
        session = self.session
        self._podium.draw("Podium", partial(panels.race_podium, report, session))
        has_ghost = len(report.field) > len(report.results.standings)
        title = counted(report.results.racers, "racer") + " and a ghost" * has_ghost
        title += ", ↑↓ for more" * (len(report.field) > self._rows_that_fit)
        self._table.draw(
            title, lambda *size: panels.standings(report, session, self._first_row_shown, *size)
        )

    def _draw_run(self, report: Report, style: WallStyle) -> None:
        self._headline.draw("", partial(panels.headline, report))
        self._medal.draw(panels.medal_title(report), partial(panels.medal_progress, report))
        self._time.draw("Where the time went", partial(panels.time_spent, report))
        self._maze_frame.border_title = Content(report.verdict_on_maze())
        picture, (width, height) = panels.picture_of(report), self._maze_frame.size
        # Before the first layout the frame has no size, and the minimap must not flash up.
        self._minimap.display = width > 0 and not picture.scale_within(width, max(0, height - 1))
        self._picture.display = not self._minimap.display
        self._picture.draw("", partial(picture.lines, **style))
        self._legend.show(panels.legend(report, self.app.no_color))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        report = self._report
        if action == "ghost":
            has_finished = bool(report and report.yours and report.yours.finished)
            return has_finished and self.local_player.plan.solo and not self.session.is_in_mid_cup
        if action == "share":
            return bool(report and report.share_line)
        if action in ("ready", "next_round"):
            return self.can_be_ready and self.session.is_in_mid_cup == (action == "next_round")
        return report is not None

    async def action_lobby(self) -> None:
        await self.run_action("screen.flip")

    def action_next_round(self) -> None:
        self.action_ready()

    def action_review(self) -> None:
        report = self._report
        assert report is not None
        route = report.results.route
        self.app.push_screen(ReviewScreen(report.maze, route, report.trail, report.review))

    def action_share(self) -> None:
        assert self._report is not None and self._report.share_line is not None
        share(self.game_screen, self._report.share_line)

    def action_replay(self) -> None:
        assert self._report is not None
        report, api = self._report, Api(self.session.invite.server)

        async def watch() -> None:
            replay = self.local_player.replay or await api.replay(report.results.race)
            place = report.yours.place if report.yours else 1
            if self.session.phase is Phase.RESULTS:
                self.app.push_screen(ReplayScreen(replay, place, may_race=False))

        if report.results.saved:
            self.game_screen.attempt(watch)
        else:
            self.local_player.tell("There is no replay of this race yet.")

    def action_ghost(self) -> None:
        assert self._report is not None
        self.post_message(self.RaceGhost(self._report.maze))

    def action_scroll_table(self, by: int) -> None:
        self._first_row = self._first_row_shown + by

    @property
    def _rows_that_fit(self) -> int:
        return max(1, self._table.size.height - 1)

    @property
    def _first_row_shown(self) -> int:
        """Until the player scrolls, their own row is in view."""
        field, yours = (self._report.field, self._report.yours) if self._report else ([], None)
        place = next((row for row, it in enumerate(field, 1) if it is yours), 1)
        place += 1 if place >= self._rows_that_fit > 2 else 0  # So is the row after it.
        wanted = place - self._rows_that_fit if self._first_row is None else self._first_row
        return max(0, min(wanted, len(field) - self._rows_that_fit))

    def _load_results(self, results: Results) -> None:
        session, ghost = self.session, self.local_player.ghost_raced
        standing, rival = (ghost.standing, ghost.rival) if ghost else (None, None)
        self._results = results
        self._first_row = None
        try:
            self._report = report = Report(results, session.you, session.your_run, standing, rival)
        except MazeError:
            self._report = None
            return
        self._minimap.show(report.maze, report.path, report.review, report.trail)
        if line := report.share_line:
            self.post_message(self.Shareable(line))
        self.refresh_bindings()
