"""Plays a real race against bots, and saves the screen as docs/screenshot.svg."""

import asyncio
import os
import re
import tempfile
from itertools import pairwise
from pathlib import Path

from mazerace.bots.levels import USUAL_BOTS, line_up
from mazerace.grid import direction_to
from mazerace.racing.course import course_from
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import Generated
from mazerace_client.cli.serving import own_server
from mazerace_client.core.launcher import Launcher
from mazerace_client.core.stored.profile import Profile
from mazerace_client.tui.app import MazeRaceApp
from mazerace_client.tui.room.screen import RoomScreen

SEED = 4
STEPS = 52


async def race(launcher: Launcher) -> str:
    settings = FlatSettings(seed=SEED, countdown=0)
    screen = RoomScreen(await launcher.solo(settings, bots=line_up(USUAL_BOTS)))
    app = MazeRaceApp(launcher, lambda: screen)
    async with app.run_test(size=(80, 24)) as pilot:
        session = screen.local_player.session
        await session.until(lambda: session.race)
        for here, there in pairwise(course_from(Generated(settings)).steps_left.path()[:STEPS]):
            session.press(direction_to(here, there))
            await asyncio.sleep(0.15)
        await pilot.press("space")
        await pilot.pause(0.4)
        return app.export_screenshot()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["MAZERACE_HOME"] = home
        launcher = Launcher(Profile("You"), own_server, one_step=True)
        try:
            picture = asyncio.run(race(launcher))
        finally:
            launcher.close()
    # Without its web fonts, the picture asks no other site for anything.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    Path(__file__).with_name("screenshot.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    main()
