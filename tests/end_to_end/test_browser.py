"""Racing in a real Chromium."""

import asyncio
import json
from pathlib import Path

from playwright.async_api import expect

from mazerace.wire.to_server import Ready
from tests.support.browser import (
    MAZE,
    PHONE,
    button,
    enter,
    in_race,
    join,
    racing,
    run_to_the_finish,
    sees,
    touch,
    where,
)
from tests.support.mazes import RIGHT, corridor
from tests.support.network import eventually
from tests.support.programs import CHROMIUM, needs

CASES = Path(__file__).parents[1] / "cases"

pytestmark = needs(CHROMIUM, "Chromium")


async def test_a_browser_races_the_python_client_and_html_in_a_name_stays_text(site, visit):
    code, name = await site.room(maze=MAZE), "<img src=x onerror=x()>"
    ada = await site.session(code, name, one_step=False)
    page = await visit(f"{site.url}/rooms/{code.lower()}")
    await join(page, "<b>Web</b>")
    await sees(page, name)
    ada.send(Ready())
    await racing(page)
    await sees(page, "Press an arrow key to run")
    await page.keyboard.press("ArrowRight")
    await eventually(lambda: ada.race.position_of(2) == (1, 3))
    await page.keyboard.press("d")
    await sees(page, "Finished in")
    ada.press(RIGHT)
    ada.press(RIGHT)

    await expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    await expect(page.locator("table bdi")).to_have_text(["<b>Web</b>", name])
    assert await page.locator("main img, table b").count() == 0
    await button(page, "Rematch").click()
    ada.send(Ready())
    await racing(page)


async def test_a_reload_keeps_the_seat_the_hint_and_the_results(site, visit):
    code, page = await in_race(site, visit, query="?steps", fog=2, pace=5)
    for key in ("l", "l", "Space"):
        await page.keyboard.press(key)
    await racing(page, hints=2)
    await eventually(lambda: where(site, code) == (1, 3))
    await page.reload()
    await racing(page, hints=2)
    hint = await page.locator("room-screen").evaluate("it => it.session.race.hint")
    assert hint == [[1, 4], [1, 5], [2, 5], [3, 5]]
    for key in ("Numpad6", "l", "j", "j"):
        await page.keyboard.press(key)
    await sees(page, "Hints: 3.00 s")
    await page.reload()
    await sees(page, "Hints: 3.00 s")


async def test_keys_steer_by_their_place_and_a_run_outlasts_a_drop(site, visit):
    proxy = await site.proxy(delay=0.03)
    code = await site.room(maze=corridor(30), pace=15)
    page = await visit(f"http://127.0.0.1:{proxy.port}/rooms/{code}")
    await join(page)
    await racing(page)
    await page.evaluate("dispatchEvent(new KeyboardEvent('keydown', {key: 'ж', code: 'KeyD'}))")
    await eventually(lambda: where(site, code) > (0, 2))
    proxy.cut()
    await sees(page, "Finished!")
    assert site.rooms[code].room.cycle.phase.results.standings[0].steps == 30


async def test_what_is_pressed_while_reconnecting_counts(site, visit):
    proxy, code = await site.proxy(), await site.room(maze=MAZE)
    page = await visit(f"http://127.0.0.1:{proxy.port}/rooms/{code}")
    await enter(page)
    for press in (button(page, "Ready").click, lambda: page.keyboard.press("ArrowRight")):
        proxy.refusing = True
        proxy.cut()
        await sees(page, "Reconnecting…")
        await press()
        proxy.refusing = False
        await racing(page)
    await eventually(lambda: where(site, code) == (1, 3))


async def test_an_arrow_held_through_the_countdown_sets_off_at_the_start(site, visit):
    page = await visit(f"{site.url}/rooms/{await site.room(maze=corridor(5), countdown=1)}")
    await join(page)
    await page.keyboard.down("ArrowRight")
    await sees(page, "Finished!")


async def test_a_phone_steers_by_swipes_of_either_thumb_on_a_sharp_canvas_in_the_dark(site, visit):
    code, page = await in_race(site, visit, PHONE | {"color_scheme": "dark"})
    density = "it => it.width / it.getBoundingClientRect().width"
    assert round(await page.locator(".still canvas").first.evaluate(density), 2) == 3
    await expect(page.locator("body")).to_have_css("background-color", "rgb(20, 17, 43)")
    # The second thumb rests well to the left of the one that swipes.
    await touch(
        page, ("Start", 200), ("Start", 200, 20), ("Move", 240, 21), ("Move", 250, 20), ("End",)
    )
    await page.get_by_role("button", name="Hint").tap()
    await racing(page, hints=2)
    await eventually(lambda: where(site, code) == (1, 3))
    await touch(page, ("Start", 100), ("Move", 140), ("End",))
    await sees(page, "Finished!")
    assert site.rooms[code].room.cycle.phase.results.standings[0].hints == 1


async def test_a_wide_maze_is_turned_on_an_upright_phone_and_is_steered_as_seen(site, visit):
    _, page = await in_race(site, visit, PHONE, maze=None, width=39, height=7)
    await run_to_the_finish(site, page, is_turned=True)
    await sees(page, "Finished!")
    board = await page.locator("race-results maze-board").bounding_box()
    assert board["height"] > board["width"]


async def test_checkpoints_show_and_the_review_times_a_wrong_turn(site, visit):
    maze = {"rows": ["......."], "start": [0, 2], "goal": [0, 5], "checkpoints": [[0, 0]]}
    _, page = await in_race(site, visit, maze=maze, pace=15)
    await sees(page, "◆")
    await page.keyboard.press("ArrowRight")
    await sees(page, "Not yet! Touch 1 more checkpoint first.")
    await run_to_the_finish(site, page)
    await sees(page, "6 steps, 0.40 s")


async def test_a_phone_that_slept_has_its_seat_when_it_wakes(site, visit):
    proxy, code = await site.proxy(), await site.room(maze=MAZE)
    page = await visit(f"http://127.0.0.1:{proxy.port}/rooms/{code}", **PHONE)
    await join(page)
    await racing(page)
    before, device = site.rooms[code].connections[1], await page.context.new_cdp_session(page)
    await device.send("Page.setWebLifecycleState", {"state": "frozen"})
    proxy.go_silent()
    await device.send("Page.setWebLifecycleState", {"state": "active"})
    await eventually(lambda: site.rooms[code].connections.get(1) not in (None, before))
    await page.keyboard.press("ArrowRight")
    await eventually(lambda: where(site, code) == (1, 3))


async def test_a_dead_server_is_given_up_on(site, visit):
    proxy, code = await site.proxy(), await site.room()
    page = await visit(f"http://127.0.0.1:{proxy.port}/")
    await page.clock.install()
    await page.goto(f"{page.url}rooms/{code}")
    await enter(page)
    proxy.refusing = True
    proxy.cut()
    for _ in range(200):
        if await button(page, "Try again").is_visible():
            break
        await page.clock.fast_forward(5000)
        await asyncio.sleep(0.02)
    await sees(page, "The connection to the server was lost.")


async def test_results_stay_up_when_the_server_then_shuts_down(start_site, visit):
    site = await start_site(stores_rooms=False)
    _, page = await in_race(site, visit, maze=corridor(5))
    site.server.registry.shut_down(20)
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".notice")).to_have_text("The server is shutting down.")
    await sees(page, "Finished!")


async def test_the_javascript_rules_give_the_known_answers(site, visit):
    page, cases = await visit(site.url), json.loads((CASES / "movement.json").read_text())
    answers = await page.evaluate((CASES / "movement.js").read_text(), cases)
    assert answers["steps"] == [case["to"] for case in cases["steps"]]
    assert answers["walks"] == {case["rule"]: case["to"] for case in cases["walks"]}
    assert answers["steering"] == {case["rule"]: case["route"] for case in cases["steering"]}


async def test_a_page_that_is_told_to_upgrade_reloads_once(site, visit):
    code, loads = await site.room(), []
    page = await visit(site.url)
    error = {"type": "error", "code": "upgrade", "message": "Please upgrade.", "fatal": True}
    await page.route_web_socket(
        "**/ws", lambda socket: socket.on_message(lambda _: socket.send(json.dumps(error)))
    )
    page.on("load", lambda it: loads.append(it.url))
    # The big screen joins by itself after each load, so it would reload for ever.
    await page.goto(f"{site.url}/rooms/{code}/screen")
    await sees(page, "Please upgrade.")
    assert len(loads) == 2
