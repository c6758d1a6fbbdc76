import asyncio

from mazerace.files import read_maze
from tests.support.browser import button, sees
from tests.support.network import PATIENCE
from tests.support.programs import CHROMIUM, needs

pytestmark = needs(CHROMIUM, "Chromium")


async def test_a_maze_is_downloaded_as_json_even_after_a_solution_was_chosen(site, visit):
    page = await visit(f"{site.url}/workshop")
    await page.get_by_label("Solution").select_option(label="With solution")
    await page.get_by_label("Format").select_option(label="JSON")
    async with page.expect_download() as saving:
        await button(page, "Download").click()
    download = await saving.value
    data = (await download.path()).read_bytes()
    assert download.suggested_filename == "maze.json"
    assert data.startswith(b"{") and read_maze(data).width == 39


async def test_sheets_are_awaited_for_as_long_as_the_screen_is_open(site, visit):
    page = await visit(f"{site.url}/workshop")
    await sees(page, "Shortest path")
    await page.clock.install()
    held = asyncio.Queue()
    await page.route("**/api/mazes/sheets", lambda route: held.put_nowait(route))

    await button(page, "Make a PDF").click()
    route = await asyncio.wait_for(held.get(), PATIENCE)
    await page.clock.fast_forward("05:00")
    async with page.expect_download():
        await route.continue_()

    await button(page, "Make a PDF").click()
    await asyncio.wait_for(held.get(), PATIENCE)
    async with page.expect_event("requestfailed", lambda it: it.url.endswith("/sheets")):
        await page.get_by_role("link", name="Records").click()
