"""The workshop keeps what was edited, and hands it over whole. In a real Chromium."""

import json

from playwright.async_api import expect
from pypdf import PdfReader

from mazerace.files import read_maze
from mazerace.maze_data import MazeData
from mazerace.wire.codec import decode_as
from tests.support.browser import PHONE, button, point_of, sees
from tests.support.browser_workshop import OPEN_ROOM, editing, use
from tests.support.programs import CHROMIUM, needs
from tests.support.touch import drag

pytestmark = needs(CHROMIUM, "Chromium")

WITH_PIECES = {
    "rows": ["#########", "#.......#", "#.......#", "#.......#", "#########"],
    "start": [1, 1],
    "goal": [3, 7],
    "doors": [{"door": [1, 4], "key": [3, 1]}],
    "portals": [[[2, 2], [2, 6]]],
    "gates": [{"at": [3, 4], "dir": "right"}],
    "ice": [[2, 4]],
}


async def downloaded(page, label):
    async with page.expect_download() as saving:
        await button(page, label).click()
    return await (await saving.value).path()


async def rows_of(page):
    return json.loads(await page.evaluate("localStorage.getItem('mazerace / workshop')"))["rows"]


async def test_pieces_are_downloaded_in_each_form_that_can_hold_them(site, visit):
    page = await editing(site, visit, WITH_PIECES)
    maze = decode_as(json.dumps(WITH_PIECES), MazeData).to_maze()
    for form, beginning in {"PNG": b"\x89PNG", "SVG": b"<", "JSON": b"{"}.items():
        await page.get_by_label("Format").select_option(label=form)
        data = (await downloaded(page, "Download")).read_bytes()
        assert data.startswith(beginning) and read_maze(data) == maze
    (sheet,) = PdfReader(await downloaded(page, "PDF to print")).pages
    assert "9×5" in sheet.extract_text()
    await page.get_by_label("Format").select_option(label="Text")
    await button(page, "Download").click()
    await sees(page, "can't hold doors or portals or gates or ice: use JSON")


async def test_a_finger_scrolls_over_the_maze_and_draws_only_when_it_means_to(site, visit):
    page = await editing(site, visit, OPEN_ROOM, **PHONE)
    await button(page, "Walls").click()
    await page.touchscreen.tap(**await point_of(page, (0, 0)))
    await drag(page, await point_of(page, (2, 1)), across=90)
    await drag(page, await point_of(page, (2, 5)), down=-90, rest_seconds=1)
    drawn = ["#....#.", ".....#.", ".###.#."]
    await expect(button(page, "Undo")).to_be_enabled()
    assert await rows_of(page) == drawn

    await button(page, "Start").click()
    await drag(page, await point_of(page, (1, 3)), down=-150)
    await page.wait_for_function("() => scrollY > 0")
    draft = json.loads(await page.evaluate("localStorage.getItem('mazerace / workshop')"))
    assert (draft["rows"], draft["start"]) == (drawn, OPEN_ROOM["start"])


async def test_edits_outlast_a_second_tab_and_generate_asks_first(site, visit):
    page = await editing(site, visit, OPEN_ROOM)
    other = await page.context.new_page()
    await other.goto(page.url)
    await sees(other, "6 steps")
    await use(page, "Walls", (1, 3))
    await sees(other, "8 steps")
    await use(other, "Walls", (0, 3))
    await page.wait_for_function("() => localStorage['mazerace / workshop'].match(/#.*#/)")

    async with page.expect_event("dialog") as asking:
        page.once("dialog", lambda question: question.dismiss())
        await button(page, "Generate").click()
    assert "Replace the maze that you have edited?" in (await asking.value).message
    assert await rows_of(page) == ["...#...", "...#...", "......."]
