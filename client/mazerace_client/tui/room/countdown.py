"""The countdown, with what a newcomer needs to know."""

import math
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType

from mazerace.pieces import RULES
from mazerace.settings.modes import describe, title_of
from mazerace.wire.to_client import Phase, Preview, RoomState
from mazerace_client.tui import large_digits, palette, piece_looks
from mazerace_client.tui.challenge_words import time_to_beat
from mazerace_client.tui.daily_notice import daily_notice
from mazerace_client.tui.room import race_panel
from mazerace_client.tui.room.maze_pane import SETTINGS_KEY, MazePane
from mazerace_client.tui.room.own_identity import own_identity
from mazerace_client.tui.room.preview_view import PreviewView
from mazerace_client.tui.standings_line import Entry
from mazerace_client.tui.widgets.text_box import TextBox

# By the seconds that are left, like the lights at a start.
_DIGIT_COLOURS = {1: palette.NEAR_GOAL_COLOUR, 2: "color(214)"}
# A rule that was on the screen for less than this is told again next time.
_SECONDS_TO_READ = 1.5


class CountdownPane(MazePane):
    BINDINGS: ClassVar[list[BindingType]] = [SETTINGS_KEY]
    ABOUT = (
        "The maze appears when the countdown ends, with its start and goal where they are shown."
    )
    _view: PreviewView

    def __init__(self) -> None:
        super().__init__(PreviewView())
        self._above, self._below = TextBox(), TextBox(centred=True)
        self._preview: Preview | None = None
        self._new_rules: list[Text] = []

    def compose(self) -> ComposeResult:
        # A line above and a line below, as in the race, so that the maze appears just here.
        yield from (self._above, self.maze_and_panel(), self._below)

    def show(self, now: float) -> None:
        session = self.session
        if not (session.link.up and session.room and session.phase is Phase.COUNTDOWN):
            waiting = "Reconnecting…" if session.room and not session.link.up else "Joining…"
            self._view.draw(None, [[Text(waiting)]])
            self.panel.show_boxes({}, 0)
            self._above.show()
            self._below.show()
            return
        time_left = (session.starts_at or now) - now
        if session.preview != self._preview:
            self._preview = session.preview
            self._tell_new_rules(self._preview.rules if self._preview else {}, time_left)
        you, goal = palette.swatch(palette.YOU), palette.swatch(palette.GOAL)
        checkpoint = palette.swatch(palette.CHECKPOINT)
        cup = session.room.cup
        steering = "takes one step" if session.one_step else "runs to the next junction"
        if session.room.settings.ice:
            steering = "starts a slide"
        task = Text.assemble("Race to ", goal)
        if session.room.settings.checkpoints:
            task = Text.assemble("Touch every ", checkpoint, " in any order, then ", goal)
        advice = [Text.assemble("You are ", you, "   ", task), Text(f"An arrow key {steering}.")]
        if session.is_watching:
            advice = [Text("You are watching.")]
        if identity := own_identity(session):
            advice.append(identity)
        if cup:
            advice.append(Text(f"Round {cup.round + 1} of {cup.rounds}", palette.BOLD))
        if session.daily:
            advice.append(daily_notice(session.daily))
        if (ghost := self.local_player.plan.ghost) and ghost.rival:
            advice.append(Text(time_to_beat(ghost.rival, ghost.standing.time_ms), palette.BOLD))
        seconds = max(1, math.ceil(time_left))
        words = [it for it in (self._new_rules, advice) if it]
        maze = self._preview or session.room.settings
        self.fit((maze.height, maze.width))
        colour = _DIGIT_COLOURS.get(seconds, palette.MISTAKE_COLOUR)
        digits = (
            large_digits.tall(str(seconds), colour, no_color=self.app.no_color, scale=scale)
            for scale in range(min(2, self.arrangement.scale), 0, -1)
        )
        if self.local_player.plan.campaign:
            # There is half a second, which is time to find the ends but not to read.
            self._view.draw(
                self._preview, [[Text(title_of(session.room.settings), palette.ACCENT)]]
            )
            self._above.show(Text(" Get ready", palette.BOLD))
        else:
            self._view.draw(self._preview, *([it, *words] for it in digits), words)
            self._above.show(Text(f" Starting in {seconds}", palette.BOLD))
        self._view.close_in(time_left % 1 if self.profile.motion else 0)
        self._show_racers(session.room)
        self._below.show(Text(describe(session.room.settings), palette.FAINT))

    def _tell_new_rules(self, rules: dict[str, str], time_left: float) -> None:
        profile = self.profile
        new = [kind for kind in rules if kind not in profile.pieces_met]
        self._new_rules = [piece_looks.rule_line(kind, rules[kind]) for kind in new]
        if time_left >= _SECONDS_TO_READ and not self.session.is_watching:
            profile.meet_pieces(kind for kind in new if kind in RULES)

    def _show_racers(self, room: RoomState) -> None:
        you, width = self.session.you, self.panel.inner_width
        entries = [
            Entry(palette.token_of(it, you), it.name, bot=it.bot, is_you=it.id == you, team=it.team)
            for it in room.players
            if not it.watching
        ]
        most = self.arrangement.side.height - race_panel.BOX_LINES
        racers = race_panel.racer_lines(entries, None, room.settings.pace, width, most)
        self.panel.show_boxes(
            {"Racers": racers} if self.arrangement.has_panel and not room.is_excerpt else {},
            self.maze_top,
        )
