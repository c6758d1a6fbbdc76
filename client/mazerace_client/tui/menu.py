"""The first screen."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Vertical

from mazerace.bots.levels import USUAL_BOTS, line_up
from mazerace.settings.modes import MODES, USUAL
from mazerace_client.tui import palette
from mazerace_client.tui.daily import DailyScreen
from mazerace_client.tui.join import JoinScreen
from mazerace_client.tui.records import RecordsScreen
from mazerace_client.tui.screen import GameScreen
from mazerace_client.tui.widgets.choices import Choice, Choices
from mazerace_client.tui.widgets.text_box import TextBox
from mazerace_client.tui.workshop.screen import WorkshopScreen

_LOGO = (
    ("█▄ ▄█ █▀█ ▀▀█ █▀▀", "█▀█ █▀█ █▀▀ █▀▀"),
    ("█ ▀ █ █▀█ ▄▀  █▀▀", "█▀▄ █▀█ █   █▀▀"),
    ("▀   ▀ ▀ ▀ ▀▀▀ ▀▀▀", "▀ ▀ ▀ ▀ ▀▀▀ ▀▀▀"),
)


class MenuScreen(GameScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back", "quit", key_display="Esc")]
    ABOUT = (
        "Be first through the maze. One press of an arrow key runs to the next junction, and "
        "Space shows a stretch of the way, for a price.\n\n"
        "To race friends, one of you hosts and the others join by the invite, in a terminal or "
        "a browser."
    )

    def __init__(self) -> None:
        super().__init__()
        self._mode = MODES["classic"]

    def body(self) -> ComposeResult:
        with Vertical(id="front"):
            yield TextBox(*_logo(), centred=True, id="logo")
            with Center(classes="spaced"):
                yield Choices()
            yield TextBox(centred=True, id="about")

    def on_mount(self) -> None:
        self._offer()

    def on_choices_moved(self) -> None:
        about = Text(self.query_one(Choices).current.about, palette.FAINT)
        self.query_one("#about", TextBox).show(about)

    def _offer(self) -> None:
        def opening(label: str, screen: Callable[[], GameScreen], about: str) -> Choice:
            return Choice(label, lambda: self.app.push_screen(screen()), about=about)

        mode, name = self._mode, self.launcher.profile.name
        race_bots = partial(self.attempt, self._race_bots)
        choices = [
            Choice("Race bots", race_bots, mode.title, self._turn_mode, mode.about),
            opening("Daily maze", DailyScreen, "The same for everybody. Keep your streak."),
            self.choice("Host a race", self._host, "Invite friends on your network."),
            opening("Join a race", JoinScreen, "By invite, or in a server's public rooms."),
            opening("Workshop", WorkshopScreen, "Draw, solve and race a maze of your own."),
            opening("Records", RecordsScreen, "Your races, bests and replays, and the boards."),
            self.choice(f"Name: {name}", self._rename, "What the others see."),
            Choice("Quit", self.action_back),
        ]
        self.query_one(Choices).offer(choices)
        self.on_choices_moved()

    def _turn_mode(self, by: int) -> None:
        modes = list(MODES.values())
        self._mode = modes[(modes.index(self._mode) + by) % len(modes)]
        self._offer()

    async def _race_bots(self) -> None:
        settings = self._mode.applied_to(USUAL)
        await self.enter_room(self.launcher.solo(settings, bots=line_up(USUAL_BOTS)))

    async def _host(self) -> None:
        await self.enter_room(self.launcher.host(self._mode.applied_to(USUAL)))

    async def _rename(self) -> None:
        if await self.ask_name():
            self._offer()


def _logo() -> list[Text]:
    maze, race = Style(color="color(32)"), Style(color=palette.TRAIL_COLOUR)
    tiles = [palette.TRAIL] * 5 + [palette.rival(0)] + [palette.TRAIL] * 4 + [palette.YOU]
    tiles += [palette.PATH] * 6 + [palette.GOAL]
    letters = [Text.assemble((left, maze), "    ", (right, race)) for left, right in _LOGO]
    return [*letters, Text.assemble(*map(palette.swatch, tiles))]
