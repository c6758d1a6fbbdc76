"""Watching a recorded race."""

from time import monotonic
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mazerace.grid import Position
from mazerace.movement.rule import State
from mazerace.racing.replay import Replay
from mazerace.racing.review import review
from mazerace.words import clock
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.tui import palette, piece_status
from mazerace_client.tui.jump_marks import JumpMarks
from mazerace_client.tui.review import ReviewScreen
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.standings_line import Entry, standings_line
from mazerace_client.tui.widgets.text_box import TextBox
from mazerace_client.tui.widgets.tile_view import GrowingView

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_SEEK_MS = 2000


class ReplayScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "pause", "pause", key_display="Space"),
        Binding("left", f"seek(-{_SEEK_MS})", show=False),
        Binding("right", f"seek({_SEEK_MS})", "seek", key_display="←→", tooltip="2 s back or on"),
        Binding("home", "seek(-1e9)", "to the start", key_display="Home", show=False),
        Binding("end", "seek(1e9)", "to the end", key_display="End", show=False),
        Binding("tab", "follow", "racer", key_display="Tab", tooltip="follow the next racer"),
        Binding("enter", "ghost", "race ghost", key_display="Enter"),
        Binding("1", "review", "review", key_display="1", tooltip="this racer's wrong turns"),
        Binding("down,minus", "speed(-1)", show=False),
        Binding("up,plus", "speed(1)", "speed", key_display="↑↓"),
    ]
    ABOUT = (
        "The racer that you follow is @@, and leaves a trail. You can review their run, or race "
        "its ghost."
    )

    def __init__(self, replay: Replay, follow_place: int = 1, *, may_race: bool = True) -> None:
        super().__init__()
        self._replay = replay
        self._course = replay.course()
        self._runs = RecordedRun.all_in(replay)
        self._followed = self._runs[(follow_place - 1) % len(self._runs)]
        self._may_race = may_race
        self._length_ms = max(1, *(recorded.length_ms for recorded in self._runs))
        self._at_ms = 0.0
        self._last_frame_at = monotonic()
        self._speed = _SPEEDS.index(1)
        self._paused = False
        self._trail: set[Position] = set()
        self._trail_of: tuple[RecordedRun, int] | None = None
        self._view, self._timeline, self._standings = GrowingView(), TextBox(), TextBox()

    def body(self) -> ComposeResult:
        yield from (self._timeline, self._view, self._standings)

    def on_mount(self) -> None:
        self._maze_look = self.look_of(self._course.maze)
        self._jumps = JumpMarks(self._maze_look)
        self._view.show(self._course.maze.walls.shape, self._look)
        self.set_interval(1 / 30, self._frame)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "ghost" or self._may_race

    def action_pause(self) -> None:
        if self._at_ms >= self._length_ms:
            self._at_ms, self._paused = 0, False
        else:
            self._paused = not self._paused

    def action_seek(self, by_ms: float) -> None:
        self._at_ms = min(max(self._at_ms + by_ms, 0), self._length_ms)

    def action_speed(self, by: int) -> None:
        self._speed = min(max(self._speed + by, 0), len(_SPEEDS) - 1)

    def action_follow(self) -> None:
        self._followed = self._runs[(self._runs.index(self._followed) + 1) % len(self._runs)]

    def action_review(self) -> None:
        course, racer = self._course, self._followed
        done = review(course, self._replay.settings.pace, racer.run, racer.standing.time_ms)
        trail = course.movement.path_of(racer.run.route)
        self.app.push_screen(ReviewScreen(course.maze, course.route, trail, done))

    def action_ghost(self) -> None:
        ghost, rules = self._followed, self._replay.settings
        self.attempt(lambda: self.enter_room(self.launcher.against(ghost, rules)))

    def _frame(self) -> None:
        before, self._last_frame_at = self._last_frame_at, monotonic()
        if not self.is_active:
            return
        if not self._paused:
            self.action_seek((self._last_frame_at - before) * 1000 * _SPEEDS[self._speed])
        self._update_trail()
        self._place_racers()
        self._timeline.show(self._timeline_text())
        entries = [self._entry(recorded) for recorded in sorted(self._runs, key=self._rank)]
        self._standings.show(standings_line(entries, self.size.width))

    @property
    def _state(self) -> State:
        return self._followed.states[self._followed.steps_by(self._at_ms)]

    def _place_racers(self) -> None:
        look, state = self._maze_look, self._state
        self._view.repaint(look.show_collected(state.collected))
        tokens = {it.position_at(self._at_ms): self._token(it) for it in self._runs}
        sprites = self._jumps.sprites(state.tile, self._last_frame_at)
        sprites |= {at: look.with_racer(at, token) for at, token in tokens.items()}
        self._view.place(sprites | {state.tile: palette.YOU})
        self._view.follow(state.tile)

    def _update_trail(self) -> None:
        wanted = self._followed, self._followed.steps_by(self._at_ms)
        if wanted != self._trail_of:
            trail = set(self._followed.path[: wanted[1]])
            self._view.repaint(trail ^ self._trail)
            self._trail, self._trail_of = trail, wanted

    def _look(self, tile: Position) -> Segment:
        return self._maze_look.at(tile, palette.TRAIL if tile in self._trail else palette.FLOOR)

    def _token(self, recorded: RecordedRun) -> Segment:
        if recorded is self._followed:
            return palette.YOU
        look = recorded.run.look
        return palette.rival(self._runs.index(recorded) if look is None else look)

    def _rank(self, recorded: RecordedRun) -> tuple[int, int]:
        return recorded.steps_left_at(self._at_ms), recorded.standing.place

    def _entry(self, recorded: RecordedRun) -> Entry:
        time_ms, run = recorded.time_if_finished_by(self._at_ms), recorded.run
        return Entry(self._token(recorded), run.name, time_ms, run.bot, recorded is self._followed)

    def _timeline_text(self) -> Text:
        state = "paused" if self._paused else ""
        if self._at_ms >= self._length_ms:
            state = "end"
        held = piece_status.collection(self._course.movement, self._state)
        left = Text(" ").join([Text(f" {clock(self._at_ms)}", palette.BOLD), *held, Text()])
        right = f" {clock(self._length_ms)}  {_SPEEDS[self._speed]:>4g}× {state:<6}"
        bar = max(0, self.size.width - len(left) - len(right))
        done = round(bar * self._at_ms / self._length_ms)
        played, rest = ("━" * done, palette.ACCENT), ("─" * (bar - done), palette.FAINT)
        return Text.assemble(left, played, rest, right)
