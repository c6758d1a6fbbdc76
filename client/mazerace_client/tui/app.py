"""The Textual application: it opens the first screen, enters rooms, and quits."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import App, SuspendNotSupported
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.filter import LineFilter

from mazerace_client.core.errors import UserError
from mazerace_client.core.launcher import JoinPlan, Launcher
from mazerace_client.tui.colour_filter import filter_for, rgb_of
from mazerace_client.tui.keys import with_latin_shortcut
from mazerace_client.tui.palette import WALL_COLOUR
from mazerace_client.tui.room.screen import RoomScreen
from mazerace_client.tui.screen import GameScreen

# From each size up, a screen has that class, for the style sheets to lay it out by.
_WIDTH_CLASSES = [(0, "-narrow"), (78, "-usual-width"), (120, "-wide"), (170, "-widest")]
_HEIGHT_CLASSES = [(0, "-short"), (24, "-usual-height"), (35, "-tall"), (46, "-tallest")]
_HANG_UP = getattr(signal, "SIGHUP", None)
_ENDING_SIGNALS = [it for it in (signal.SIGTERM, signal.SIGINT, _HANG_UP) if it]


class MazeRaceApp(App[UserError | None]):
    CSS_PATH = ["style.tcss", "lobby.tcss", "results.tcss", "pages.tcss"]  # noqa: RUF012
    TITLE = "Maze Race"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = _WIDTH_CLASSES
    VERTICAL_BREAKPOINTS = _HEIGHT_CLASSES
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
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
            for number in _ENDING_SIGNALS:
                signal.signal(number, partial(self._signalled, asyncio.get_running_loop()))

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"frame": rgb_of(WALL_COLOUR)}

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from mazerace_client.tui.posix_driver import PosixDriver

        return PosixDriver

    async def on_event(self, event: events.Event) -> None:
        await super().on_event(
            with_latin_shortcut(event) if isinstance(event, events.Key) else event
        )

    def on_terminal_closed(self) -> None:
        self._exit_without_asking()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "suspend_process":
            return True
        return all(screen.may_suspend() for screen in self._game_screens[-1:])

    def action_suspend_process(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(SuspendNotSupported), self.suspend():
                # Textual would stop this process alone. The shell takes the terminal back only
                # when the whole job has stopped, and that may include a parent such as make.
                handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                os.killpg(os.getpgrp(), signal.SIGTSTP)
                signal.signal(signal.SIGTSTP, handler)

    def get_line_filters(self) -> Sequence[LineFilter]:
        colours = filter_for(self.launcher.profile.theme, self.console)
        others = super().get_line_filters()
        return [colours, *others] if colours.enabled else others

    async def enter(self, plan: JoinPlan) -> None:
        """Returns when the player is back from the room, or raises the UserError that ended it."""
        if error := await self.push_screen_wait(RoomScreen(plan)):
            raise error

    def _signalled(self, loop: asyncio.AbstractEventLoop, number: int, _frame: object) -> None:
        # A second signal ends the process at once. But one hang-up is sent by both the shell and
        # the kernel.
        signal.signal(number, signal.SIG_IGN if number == _HANG_UP else signal.SIG_DFL)
        if not loop.is_closed():
            loop.call_soon_threadsafe(self._exit_without_asking)

    @property
    def _game_screens(self) -> list[GameScreen]:
        return [screen for screen in self.screen_stack if isinstance(screen, GameScreen)]

    def _exit_without_asking(self) -> None:
        if self.return_code is None:  # Otherwise the app is already on its way out.
            for screen in self._game_screens:
                screen.keep_unsaved_work()
            self.exit()

    async def action_quit(self) -> None:
        if not any(worker.group == "quit" for worker in self.workers):
            self.run_worker(self._quit_if_all_agree(), group="quit")

    async def _quit_if_all_agree(self) -> None:
        for screen in self._game_screens:
            if not await screen.may_quit():
                return
        self.exit()
