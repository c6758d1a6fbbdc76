"""The Textual application: it opens the first screen, enters rooms, and quits."""

import asyncio
import signal
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from mazerace_client.core.errors import UserError
from mazerace_client.core.launcher import JoinPlan, Launcher
from mazerace_client.tui.room.screen import RoomScreen
from mazerace_client.tui.screen import GameScreen


class MazeRaceApp(App[UserError | None]):
    CSS_PATH = "style.tcss"
    TITLE = "Maze Race"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True)
    ]

    def __init__(self, launcher: Launcher, first_screen: Callable[[], GameScreen]) -> None:
        # ANSI colours leave the background to the terminal, be it dark or light.
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"
        self.launcher = launcher
        self.exit_message: str | None = None
        """Printed once the terminal is back to normal."""
        self._first_screen = first_screen

    def on_mount(self) -> None:
        self.push_screen(self._first_screen(), self.exit)
        if not self.is_headless:
            # Left to themselves, these would end the process with the terminal still raw.
            for number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(number, partial(self._signalled, asyncio.get_running_loop()))

    async def enter(self, plan: JoinPlan) -> None:
        """Returns when the player is back from the room, or raises the UserError that ended it."""
        if error := await self.push_screen_wait(RoomScreen(plan)):
            raise error

    def _signalled(self, loop: asyncio.AbstractEventLoop, number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # A second signal ends the process at once.
        if not loop.is_closed():
            loop.call_soon_threadsafe(self.exit)

    async def action_quit(self) -> None:
        if not any(worker.group == "quit" for worker in self.workers):
            self.run_worker(self._quit_if_all_agree(), group="quit")

    async def _quit_if_all_agree(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, GameScreen) and not await screen.may_quit():
                return
        self.exit()
