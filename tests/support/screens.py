"""The game under Textual's Pilot, with a real server behind it."""

import asyncio
import contextlib

from mazerace_client.cli.serving import own_server
from mazerace_client.core.launcher import Launcher
from mazerace_client.core.stored.profile import Profile
from mazerace_client.tui.app import MazeRaceApp
from mazerace_client.tui.room.screen import RoomScreen
from tests.support.network import eventually


class Game:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def session(self):
        return self.app.screen.local_player.session

    async def sees(self, wanted):
        try:
            await eventually(lambda: wanted in self.text)
        except TimeoutError:
            raise AssertionError(f"{wanted!r} never came:\n{self.text}") from None


@contextlib.asynccontextmanager
async def game(
    screen=None, find_room=None, name="Ada", one_step=False, size=(80, 24), **preferences
):
    """Opens on `screen`, or in the room that `find_room` finds."""
    launcher = Launcher(Profile(name, **preferences), own_server, one_step=one_step)
    try:
        plan = await find_room(launcher) if find_room else None
        app = MazeRaceApp(launcher, screen or (lambda: RoomScreen(plan)))
        async with app.run_test(size=size) as pilot:
            yield Game(pilot)
    finally:
        await asyncio.to_thread(launcher.close)
