"""The page in a real Chromium."""

import json
from pathlib import Path

from playwright.async_api import expect

from mazerace.wire.to_server import Ready
from tests.support.browser import join, racing, the_moment_hidden
from tests.support.mazes import FORK, RIGHT, maze_of
from tests.support.network import eventually
from tests.support.programs import CHROMIUM, needs

CASES = json.loads((Path(__file__).parents[1] / "cases" / "steering.json").read_text())
MAZE = {"rows": maze_of(FORK).rows(), "start": [1, 1], "goal": [3, 5]}
PHONE = {
    "viewport": {"width": 390, "height": 760},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}

pytestmark = needs(CHROMIUM, "Chromium")


def where(site, code, who=1):
    return site.rooms[code].room.referee.race.racers[who].position


async def test_a_browser_races_the_python_client_and_html_in_a_name_stays_text(site, visit):
    code, name = await site.room(maze=MAZE), "<img src=x onerror=x()>"
    ada = await site.session(code, name, one_step=False)
    page = await visit(f"{site.url}/rooms/{code.lower()}")
    await join(page, "<b>Web</b>")
    await expect(page.locator("#players")).to_contain_text(name)
    ada.send(Ready())
    await racing(page)
    await page.keyboard.press("ArrowRight")
    await eventually(lambda: ada.race.position_of(2) == (1, 3))
    await page.keyboard.press("d")
    await eventually(lambda: 2 in ada.race.times_ms)
    ada.press(RIGHT)
    ada.press(RIGHT)

    await expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    await expect(page.locator("#table bdi")).to_have_text(["<b>Web</b>", name])
    assert await page.locator("main img, #table b").count() == 0
    await page.get_by_role("button", name="Rematch").click()
    ada.send(Ready())
    await racing(page)


async def test_in_fog_a_reload_and_a_dropped_link_both_take_the_seat_back(site, visit):
    code, proxy = await site.room(maze=MAZE, fog=2, pace=3), await site.proxy()
    page = await visit(f"http://127.0.0.1:{proxy.port}/rooms/{code}?steps")
    await join(page)
    await racing(page)
    for key in ("l", "l", "l", "Space"):
        await page.keyboard.press(key)
    await racing(page, hints=2)
    await eventually(lambda: where(site, code) == (1, 4))
    await page.reload()
    await racing(page, hints=2)

    connections = site.rooms[code].connections
    before = connections[1]
    proxy.trickle()
    proxy.cut()
    await eventually(lambda: connections.get(1) not in (None, before))
    await the_moment_hidden(page.locator("#notice"))
    for key in ("ArrowRight", "ArrowDown", "ArrowDown"):
        await page.keyboard.press(key)
    await expect(page.locator("#table td:nth-child(n+4):not(:last-child)")).to_have_text(
        ["6/6", "1"]
    )


async def test_a_phone_steers_by_swipes_on_a_sharp_canvas_in_the_dark(site, visit):
    code = await site.room(maze=MAZE)
    page = await visit(f"{site.url}/rooms/{code}", color_scheme="dark", **PHONE)
    await join(page)
    await racing(page)
    await page.get_by_role("button", name="Hint").tap()
    await racing(page, hints=2)
    assert await page.locator("canvas").evaluate("it => it.width / it.clientWidth") == 3
    assert await page.evaluate("document.documentElement.scrollWidth") == 390
    await expect(page.locator("body")).to_have_css("background-color", "rgb(18, 18, 29)")

    touch = await page.context.new_cdp_session(page)
    for stop in ((1, 3), (3, 5)):
        for kind, x in (
            ("touchStart", 100),
            ("touchMove", 140),
            ("touchMove", 150),
            ("touchEnd", None),
        ):
            points = [{"x": x, "y": 400}] if x else []
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await eventually(lambda stop=stop: where(site, code) == stop)
    await expect(page.get_by_role("heading", name="Finished!")).to_be_visible()


async def test_the_front_page_a_bad_name_watching_and_an_unknown_room(site, visit):
    code = await site.room(public=True)
    ada = await site.join(code)
    page = await visit(site.url)
    await page.get_by_role("link", name=code).click()
    await page.get_by_role("button", name="Join").click()
    await expect(page.get_by_text("A name can't be empty.")).to_be_visible()
    await page.get_by_label("Name").fill("Web")
    await page.get_by_role("button", name="Watch").click()
    await expect(page.locator("#lobby-wait")).to_have_text("You are watching.")
    await ada.race_alone()
    await expect(page.get_by_role("heading", name="Ada wins")).to_be_visible()

    await page.goto(f"{site.url}/rooms/NOSUCH")
    await expect(page.get_by_text("There is no room with that code")).to_be_visible()
    await page.get_by_role("link", name="make your own").click()
    await page.get_by_label("Fog").select_option("Thick")
    await page.get_by_role("button", name="Make a room").click()
    await expect(page.locator("#room-about")).to_contain_text("fog, sight 3")


async def test_the_javascript_rules_give_the_known_answers(site, visit):
    page = await visit(site.url)
    answers = await page.evaluate(
        (Path(__file__).parents[1] / "cases" / "steering.js").read_text(), CASES
    )
    assert answers["steps"] == [case["to"] for case in CASES["steps"]]
    assert answers["steering"] == {case["rule"]: case["route"] for case in CASES["steering"]}


async def test_keys_steer_by_their_place_and_a_run_outlasts_a_drop(site, visit):
    proxy = await site.proxy(delay=0.03)
    code = await site.room(
        maze={"rows": ["." * 30, "#" * 29 + "."], "start": [0, 0], "goal": [1, 29]}, pace=15
    )
    page = await visit(f"http://127.0.0.1:{proxy.port}/rooms/{code}")
    await join(page)
    await racing(page)
    await page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {key: 'ж', code: 'KeyD'}))")
    await eventually(lambda: where(site, code) > (0, 2))
    proxy.cut()
    await expect(page.get_by_text("30/30")).to_be_visible()
