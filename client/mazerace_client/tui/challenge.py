"""Somebody's result, to beat. It shows nothing of the maze or the route until that is asked for."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from mazerace.racing.daily import today
from mazerace.wire.api import Challenge
from mazerace_client.tui import palette
from mazerace_client.tui.challenge_words import time_to_beat
from mazerace_client.tui.medal_looks import medal_disc
from mazerace_client.tui.replay import ReplayScreen
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.widgets.panel import Panel

_LINES_WITH_DISC = 13


class ChallengeScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "race", "race the ghost", key_display="Enter"),
        Binding("2", "watch", "watch it (shows the way)", key_display="2"),
    ]
    ABOUT = (
        "You race the same maze by the same rules, with this run beside you as a ghost. In your "
        "try at today's maze that counts, the ghost is not drawn: you see only the gap."
    )

    def __init__(self, server: str | None, challenge: Challenge) -> None:
        super().__init__()
        self._server, self._challenge = server, challenge

    def body(self) -> ComposeResult:
        card = Panel("challenge", centred=True)
        card.draw("A challenge", self._lines)
        yield card

    def action_race(self) -> None:
        self.attempt(
            lambda: self.enter_room(self.launcher.challenge(self._server, self._challenge))
        )

    def action_watch(self) -> None:
        async def watch() -> None:
            entry, api = self._challenge.entry, await self.launcher.api_of(self._server)
            self.app.push_screen(ReplayScreen(await api.replay(entry.race), entry.place))

        self.attempt(watch)

    def _lines(self, _width: int, height: int) -> list[Text]:
        challenge, entry = self._challenge, self._challenge.entry
        what = f"Daily maze of {challenge.day}" if challenge.day else challenge.title
        lines = [Text(time_to_beat(entry.name, entry.time_ms), palette.ACCENT), Text(what), Text()]
        if entry.medal and height >= _LINES_WITH_DISC:
            lines += [*medal_disc(entry.medal), Text()]
        if challenge.day == today():
            lines.append(Text("Your first try at today's maze counts.", palette.FAINT))
        return [*lines, Text("Press Enter to race.", palette.BOLD)]


async def open_challenge(
    screen: GameScreen, server: str | None, race: str, seat: int | None
) -> None:
    """Call from within the screen's `attempt`. Returns when the player is back."""
    api = await screen.launcher.api_of(server)
    await screen.app.push_screen_wait(ChallengeScreen(server, await api.challenge(race, seat)))
