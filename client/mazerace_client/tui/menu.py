"""The first screen."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Center, Vertical

from mazerace.bots.levels import USUAL_BOTS, line_up
from mazerace.names import checked_name
from mazerace.settings.modes import MODES, USUAL
from mazerace_client.tui import palette
from mazerace_client.tui.daily import DailyScreen
from mazerace_client.tui.dialogs import Ask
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
        launcher = self.launcher

        def doing(work: Callable[[], Awaitable[object]]) -> Callable[[], None]:
            return partial(self.attempt, work)

        def opening(screen: Callable[[], GameScreen]) -> Callable[[], object]:
            return lambda: self.app.push_screen(screen())

        entries = [
            ("Daily maze", "The same for everybody. Keep your streak.", opening(DailyScreen)),
            (
                "Host a race",
                "Invite friends on your network.",
                doing(lambda: self.go(launcher.host(self._mode.applied_to(USUAL)))),
            ),
            ("Join a race", "By invite, or in a server's public rooms.", opening(JoinScreen)),
            ("Workshop", "Draw, solve and race a maze of your own.", opening(WorkshopScreen)),
            ("Records", "Your races, bests and replays, and the boards.", opening(RecordsScreen)),
            (f"Name: {launcher.profile.name}", "What the others see.", doing(self._rename)),
            ("Quit", "", self.action_back),
        ]
        mode = self._mode
        race = Choice("Race bots", doing(self._race_bots), mode.title, self._turn_mode, mode.about)
        others = (Choice(label, pick, about=about) for label, about, pick in entries)
        self.query_one(Choices).offer([race, *others])
        self.on_choices_moved()

    def _turn_mode(self, by: int) -> None:
        modes = list(MODES.values())
        self._mode = modes[(modes.index(self._mode) + by) % len(modes)]
        self._offer()

    async def _race_bots(self) -> None:
        await self.go(self.launcher.solo(self._mode.applied_to(USUAL), bots=line_up(USUAL_BOTS)))

    async def _rename(self) -> None:
        profile = self.launcher.profile
        if name := await self.ask(Ask("Your name", profile.name, checked_name)):
            profile.choose_name(name)
            self._offer()


def _logo() -> list[Text]:
    maze, race = Style(color="color(32)"), Style(color=palette.TRAIL_COLOUR)
    tiles = [palette.TRAIL] * 5 + [palette.rival(0)] + [palette.TRAIL] * 4 + [palette.YOU]
    tiles += [palette.PATH] * 6 + [palette.GOAL]
    letters = [Text.assemble((left, maze), "    ", (right, race)) for left, right in _LOGO]
    return [*letters, Text.assemble(*map(palette.swatch, tiles))]
