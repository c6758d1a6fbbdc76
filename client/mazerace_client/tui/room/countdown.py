"""The countdown, with what a newcomer needs to know."""

import math
from typing import cast

from rich.text import Text
from textual.app import ComposeResult

from mazerace.pieces import RULES
from mazerace.settings.modes import describe
from mazerace.wire.to_client import Phase, Preview
from mazerace_client.tui import palette, piece_looks
from mazerace_client.tui.daily_notice import daily_notice
from mazerace_client.tui.room.pane import Pane
from mazerace_client.tui.room.preview_view import PreviewView
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.widgets.text_box import TextBox

# Each digit is five rows of three tiles; a row is written as three bits.
_DIGITS = ("75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717")
# A rule that was on the screen for less than this is told again next time.
_SECONDS_TO_READ = 1.5


class CountdownPane(Pane):
    ABOUT = (
        "The maze appears when the countdown ends, with its start and goal where they are shown."
    )

    def __init__(self) -> None:
        super().__init__()
        self._view, self._above, self._below = PreviewView(), TextBox(), TextBox(centred=True)
        self._preview: Preview | None = None
        self._new_rules: list[Text] = []

    def compose(self) -> ComposeResult:
        # A line above and a line below, as in the race, so that the maze appears just here.
        yield from (self._above, self._view, self._below)

    def show(self, now: float) -> None:
        session = self.session
        if not (session.link.up and session.room and session.phase is Phase.COUNTDOWN):
            waiting = "Reconnecting…" if session.room and not session.link.up else "Joining…"
            self._view.draw(None, [[Text(waiting)]])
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
        if cup:
            advice.append(Text(f"Round {cup.round + 1} of {cup.rounds}", palette.BOLD))
        if session.daily:
            advice.append(daily_notice(session.daily))
        seconds = max(1, math.ceil(time_left))
        words = [it for it in (self._new_rules, advice) if it]
        self._view.draw(self._preview, [self._large(seconds), *words], words)
        self._above.show(Text(f" Starting in {seconds}", palette.BOLD))
        self._below.show(Text(describe(session.room.settings), palette.FAINT))

    def _tell_new_rules(self, rules: dict[str, str], time_left: float) -> None:
        profile = cast(GameScreen, self.screen).launcher.profile
        new = [kind for kind in rules if kind not in profile.pieces_met]
        self._new_rules = [piece_looks.rule_line(kind, rules[kind]) for kind in new]
        if time_left >= _SECONDS_TO_READ and not self.session.is_watching:
            profile.meet_pieces(kind for kind in new if kind in RULES)

    def _large(self, number: int) -> list[Text]:
        lit = palette.swatch(palette.wall(self.app.no_color))
        rows = zip(*(_DIGITS[int(digit)] for digit in str(number)), strict=True)
        bits = ("0".join(f"{int(octal):03b}" for octal in row) for row in rows)
        return [Text.assemble(*(lit if bit == "1" else "  " for bit in row)) for row in bits]
