"""The countdown, with what a newcomer needs to know."""

import math

from rich.text import Text
from textual.app import ComposeResult

from mazerace.settings.modes import describe
from mazerace.wire.to_client import Phase
from mazerace_client.tui import palette
from mazerace_client.tui.daily_notice import daily_notice
from mazerace_client.tui.room.pane import Pane
from mazerace_client.tui.widgets.text_box import TextBox

# Each digit is five rows of three tiles; a row is written as three bits.
_DIGITS = ("75557", "26227", "71747", "71717", "55711", "74717", "74757", "71111", "75757", "75717")


class CountdownPane(Pane):
    ABOUT = "The maze appears when the countdown ends."

    def compose(self) -> ComposeResult:
        yield TextBox(centred=True)

    def show(self, now: float) -> None:
        session, box = self.session, self.query_one(TextBox)
        if not (session.link.up and session.room and session.phase is Phase.COUNTDOWN):
            box.show(Text("Reconnecting…" if session.room and not session.link.up else "Joining…"))
            return
        seconds = max(1, math.ceil((session.starts_at or now) - now))
        you, goal = palette.swatch(palette.YOU), palette.swatch(palette.GOAL)
        checkpoint = palette.swatch(palette.CHECKPOINT)
        cup = session.room.cup
        steering = "takes one step" if session.one_step else "runs to the next junction"
        task = Text.assemble("Race to ", goal)
        if session.room.settings.checkpoints:
            task = Text.assemble("Touch every ", checkpoint, " in any order, then ", goal)
        advice = [Text.assemble("You are ", you, "   ", task), Text(f"An arrow key {steering}.")]
        if session.is_watching:
            advice = [Text("You are watching.")]
        lines = [*self._large(seconds), Text(), *advice, Text()]
        if cup:
            lines.append(Text(f"Round {cup.round + 1} of {cup.rounds}", palette.BOLD))
        lines.append(Text(describe(session.room.settings), palette.FAINT))
        if session.daily:
            lines += [Text(), daily_notice(session.daily)]
        box.show(*lines)

    def _large(self, number: int) -> list[Text]:
        lit = palette.swatch(palette.wall(self.app.no_color))
        rows = zip(*(_DIGITS[int(digit)] for digit in str(number)), strict=True)
        bits = ("0".join(f"{int(octal):03b}" for octal in row) for row in rows)
        return [Text.assemble(*(lit if bit == "1" else "  " for bit in row)) for row in bits]
