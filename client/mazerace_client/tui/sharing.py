"""Sharing a result's line with one key."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from mazerace_client.tui.dialogs import Tell
from mazerace_client.tui.keys import in_every_layout
from mazerace_client.tui.screen import GameScreen

SHARE_KEY = Binding(
    in_every_layout("c"),
    "share",
    "share",
    key_display="c",
    tooltip="copy a line to send to a friend",
)


class _Copied(Tell):
    def body(self) -> ComposeResult:
        yield from super().body()
        advice = "Copied, if your terminal allows it. It is also printed when you quit."
        yield Static(advice, classes="spaced")


def share(screen: GameScreen, line: str) -> None:
    """A terminal doesn't say whether it took the copy, so the line is shown too."""
    dialog = _Copied(line)
    screen.app.copy_to_clipboard(dialog.sentence)
    screen.game.exit_message = dialog.sentence
    screen.app.push_screen(dialog)
