"""Opening the full-screen game from a command."""

import asyncio
import contextlib
import gc
import os
import sys
from collections.abc import Callable, Coroutine, Iterator
from typing import TYPE_CHECKING, TypeVar

from mazerace.names import checked_name
from mazerace_client.cli.options import PlayerOptions
from mazerace_client.cli.serving import own_server
from mazerace_client.cli.standard_output import discard_output
from mazerace_client.core.errors import BadInput

if TYPE_CHECKING:
    from mazerace_client.core.launcher import JoinPlan, Launcher
    from mazerace_client.tui.screen import GameScreen

T = TypeVar("T")


def show(player: PlayerOptions, first_screen: Callable[[], "GameScreen"]) -> None:
    with _launcher(player) as launcher:
        _run(launcher, first_screen)


def open_room(
    player: PlayerOptions, find_room: Callable[["Launcher"], Coroutine[None, None, "JoinPlan"]]
) -> None:
    from mazerace_client.tui.room.screen import RoomScreen

    show_found(player, find_room, RoomScreen)


def show_found(
    player: PlayerOptions,
    find: Callable[["Launcher"], Coroutine[None, None, T]],
    screen_for: Callable[[T], "GameScreen"],
) -> None:
    """`find` runs before going full screen, so that a failure is printed as a plain line."""
    with _launcher(player) as launcher:
        found = asyncio.run(find(launcher))
        _run(launcher, lambda: screen_for(found))


@contextlib.contextmanager
def _launcher(player: PlayerOptions) -> Iterator["Launcher"]:
    from mazerace_client.core.launcher import Launcher
    from mazerace_client.core.stored.profile import Profile

    profile = Profile.load()
    if player.name is not None:
        profile.choose_name(checked_name(player.name))
    with contextlib.closing(Launcher(profile, own_server, one_step=player.steps)) as launcher:
        yield launcher


def _run(launcher: "Launcher", first_screen: Callable[[], "GameScreen"]) -> None:
    from mazerace_client.tui.app import MazeRaceApp

    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise BadInput("This needs a terminal: run it without a pipe or redirection.")
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)  # Textual would believe these, whatever the terminal's size.
    # The modules stay for good. Searching them for garbage would stall a race for several frames.
    gc.freeze()
    gc.set_threshold(50_000)
    app = MazeRaceApp(launcher, first_screen)
    error = app.run()
    for stream in (sys.stdout, sys.stderr):
        if not stream.isatty():  # The terminal has closed, and writing to it would fail.
            discard_output(stream.fileno())
    if app.exit_message:
        print(app.exit_message)
    if error:
        raise error
    if app.return_code:
        sys.exit(app.return_code)
