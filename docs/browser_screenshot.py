"""Plays a real race in Chromium, and saves the page as docs/browser.png."""

import asyncio
from itertools import pairwise
from pathlib import Path

from playwright.async_api import async_playwright

from mazerace.grid import direction_to
from mazerace.settings.modes import MODES
from mazerace_server.options import Options
from mazerace_server.serve import serving
from tests.support.browser import join, racing
from tests.support.network import Site
from tests.support.programs import CHROMIUM

STEPS = 60


async def main() -> None:
    async with (
        serving(Options(port=0, drain_seconds=0)) as server,
        Site(server.port, server) as site,
        async_playwright() as playwright,
    ):
        treasure = MODES["treasure"].settings
        code = await site.room(**treasure, pace=15, bots=5, seed=4)
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 1000, "height": 600})
        await page.goto(f"http://127.0.0.1:{site.port}/rooms/{code}?steps")
        await join(page, "Ada")
        await racing(page)
        path = site.rooms[code].room.cycle.referee.race.course.steps_left.path()
        for here, there in pairwise(path[: STEPS + 1]):
            await page.keyboard.press(f"Arrow{direction_to(here, there).title()}")
            await asyncio.sleep(0.15)
        await page.screenshot(path=Path(__file__).with_name("browser.png"))


if __name__ == "__main__":
    asyncio.run(main())
