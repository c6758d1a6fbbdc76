"""Every page, in a real Chromium, at each size and under a proxy's sub-path."""

from datetime import date

import pytest
from playwright.async_api import expect
from pypdf import PdfReader

from mazerace.files import read_maze
from mazerace.racing import daily
from mazerace.settings import daily_rules
from tests.support.browser import (
    DESKTOP,
    NARROW,
    PHONE,
    SIDEWAYS,
    button,
    check_layout,
    enter,
    name_box,
    racing,
    run_to_the_finish,
    sees,
)
from tests.support.mazes import FORK, corridor
from tests.support.network import call_time
from tests.support.programs import CHROMIUM, needs

pytestmark = needs(CHROMIUM, "Chromium")

LONG_NAMES = ["สมชาย ใจดีมากมายเหลือ 1", "अनुराधा कृष्णमूर्ति 2", "W" * 24]


@pytest.mark.parametrize(
    "device", [DESKTOP, PHONE, NARROW, SIDEWAYS], ids=["desktop", "phone", "narrow", "sideways"]
)
async def test_every_page_fits_under_a_sub_path(site, visit, device):
    root = await site.under_path("/games/maze")
    code = await site.room(maze=corridor(5), public=True, rounds=2)
    others = [await site.join(code, name) for name in LONG_NAMES[::-1]]
    await others[0].send("chat", text="W" * 200)
    page = await visit(root, **device)
    await page.get_by_role("link", name=code).wait_for()
    await check_layout(page)
    await page.get_by_role("link", name=code).click()
    await name_box(page).wait_for()
    await check_layout(page)
    await enter(page)
    await sees(page, f"{root}rooms/{code}")
    await page.get_by_text("More settings").click()
    await check_layout(page)
    await others[0].send("begin")
    await racing(page)
    await check_layout(page)
    for other in others:
        await other.run(await other.next("start"))
    await page.keyboard.press("ArrowRight")
    await sees(page, "You came 4th")
    await check_layout(page)
    names = page.locator("table").last.locator("bdi")
    await expect(names).to_have_text([*LONG_NAMES[::-1], "Web"])
    assert await names.evaluate_all("all => all.every((it) => it.scrollWidth <= it.clientWidth)")

    race = site.rooms[code].room.cycle.phase.results.race
    for link, text in (("Records", "4th/4"), ("Daily", "Streak"), ("Workshop", "Shortest path")):
        await page.get_by_role("link", name=link, exact=True).click()
        await sees(page, text)
        await check_layout(page)
    await page.goto(f"{root}races/{race}")
    await sees(page, "Race this ghost")
    await check_layout(page)


async def test_racing_bots_is_one_press_and_its_race_can_be_watched_sent_and_raced(site, visit):
    page = await visit(site.url)
    await button(page, "Race bots").focus()
    await page.keyboard.press("Enter")
    await racing(page)
    room = site.rooms[page.url.rpartition("/")[2]].room
    assert (
        room.setup.settings.flat.difficulty == "medium" and len(room.cycle.referee.race.racers) == 3
    )
    await run_to_the_finish(site, page)
    for text in ("A medium maze", "right first time", "Standing still", "First finish"):
        await sees(page, text)

    friend = await visit(await page.get_by_role("link", name="Replay").get_attribute("href"))
    await button(friend, "Show the route instead").click()
    await button(friend, "Pause").click()
    await friend.get_by_label("Time").fill("2000")
    await sees(friend, "0:02.0")
    await friend.get_by_label("Speed").select_option("8")
    await button(friend, "Play").click()
    await expect(friend.get_by_text("0:02.0")).to_be_hidden()
    await button(friend, "Race this ghost").click()
    await racing(friend)
    (*_, ghosts_room) = site.rooms.values()
    assert (
        ghosts_room.room.cycle.referee.race.course.maze == room.cycle.phase.results.maze.to_maze()
    )
    call_time(ghosts_room)
    await sees(friend, "The ghost of")


async def test_the_daily_maze_and_records_that_move_to_another_browser(site, visit, monkeypatch):
    monkeypatch.setattr(
        daily_rules, "GRADED_FROM", date.max
    )  # so that any day's maze is a short one
    page = await visit(f"{site.url}/daily")
    await button(page, "Race today's maze").click()
    await name_box(page).fill("Zoë")
    await button(page, "Continue").click()
    await sees(page, "This try counts: it is your one")
    await run_to_the_finish(site, page)
    await sees(page, "streak 1")
    await sees(page, "A rematch is only practice.")
    await page.get_by_role("link", name="Daily").click()
    for text in ("Streak: 1 day", "is only practice", "Zoë (you)", f"Maze Race {daily.today()}: "):
        await sees(page, text)
    await button(page, "Earlier month").click()
    await sees(page, "An earlier day")

    await page.get_by_role("link", name="Records").click()
    await sees(page, "Choices right first time: 100% lately")
    await button(page, "Copy my secret").click()
    other = await visit(f"{site.url}/records")
    await sees(other, "Your races will be listed here.")
    await other.get_by_label("Secret").fill(await page.locator(".copyable").inner_text())
    await button(other, "Use it").click()
    await sees(other, "daily maze")
    await sees(other, "This browser now races as Zoë.")


async def test_the_workshop_opens_edits_solves_downloads_and_races(site, visit, tmp_path):
    async def press(row, col):
        box = await page.locator("maze-board").bounding_box()
        tile = min(56, box["width"] // 7, box["height"] // 5)
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await page.mouse.click(middle[0] + (col - 3) * tile, middle[1] + (row - 2) * tile)

    page = await visit(f"{site.url}/workshop")
    for data, text in (
        (b"##?#\n#SG#", "has no known meaning"),
        ("\n".join(FORK.split()).encode(), "6 steps"),
    ):
        file = {"name": "maze.txt", "mimeType": "text/plain", "buffer": data}
        await page.locator("input[type=file]").set_input_files(file)
        await sees(page, text)
    await press(3, 1)
    await sees(page, "8 steps")
    await press(1, 1)
    await sees(page, "6 steps")
    await button(page, "Walls").click()
    await press(2, 3)
    await sees(page, "no path")
    await button(page, "Undo").click()
    await page.get_by_role("application").focus()
    for key in ("ArrowLeft", "ArrowLeft", "Enter"):
        await page.keyboard.press(key)
    await sees(page, "2 steps")
    await page.keyboard.press("Control+z")
    async with page.expect_download() as saving:
        await button(page, "Download").click()
    assert read_maze((await (await saving.value).path()).read_bytes()).start == (3, 1)
    async with page.expect_download() as saving:
        await button(page, "Make a PDF").click()
    assert len(PdfReader(await (await saving.value).path()).pages) == 12
    await button(page, "Race it").click()
    await run_to_the_finish(site, page)
    await page.get_by_role("link", name="Workshop").click()
    await sees(page, "Shortest path: 6 steps")
