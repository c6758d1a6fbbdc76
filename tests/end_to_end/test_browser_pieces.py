"""Racing among pieces in a real Chromium."""

import json

import pytest
from playwright.async_api import expect

from mazerace.maze_data import MazeData
from mazerace.pieces import RULES
from mazerace.settings.flat import FlatSettings
from mazerace.settings.modes import MODES, mode_of
from mazerace.wire.codec import encode
from tests.support.browser import (
    DESKTOP,
    NARROW,
    PHONE,
    SIDEWAYS,
    button,
    check_layout,
    in_race,
    join,
    point_of,
    racing,
    sees,
    shows,
    where,
)
from tests.support.mazes import maze_of
from tests.support.network import eventually
from tests.support.programs import CHROMIUM, needs

pytestmark = needs(CHROMIUM, "Chromium")

AMBER, FLOOR, ICE, NOTHING = [255, 167, 31, 255], [255] * 4, [185, 226, 248, 255], [0] * 4


def drawn(drawing):
    return json.loads(encode(MazeData.of(maze_of(drawing))))


async def run(page, key):
    await page.keyboard.press(f"Arrow{key}")
    await page.wait_for_function(
        "() => !document.querySelector('room-screen').session.race?.runner.busy"
    )


async def test_a_locked_door_names_its_key_and_opens_once_that_is_held(site, visit):
    _, page = await in_race(site, visit, maze=drawn("x.S.X.G"))
    await shows(page, (-0.36, 4), AMBER)
    await run(page, "Right")
    await sees(page, "Locked: it needs the round key.")
    await expect(page.get_by_label("round key: not held")).to_be_visible()
    await run(page, "Left")
    await expect(page.get_by_label("round key: held")).to_be_visible()
    await shows(page, (-0.36, 4), FLOOR)
    await run(page, "Right")
    await sees(page, "Going to the round door without its key cost 2 steps")


async def test_a_watcher_sees_the_keys_of_the_racer_they_follow(site, visit):
    code, page = await in_race(site, visit, maze=drawn("x.S.X.G"))
    await run(page, "Left")
    watcher = await visit(f"{site.url}/rooms/{code}")
    await watcher.get_by_role("textbox", name="Name").fill("Late")
    await watcher.keyboard.press("Enter")
    await button(watcher, "Follow a racer").click()
    await expect(watcher.get_by_label("round key: held")).to_be_visible()


async def test_the_view_goes_with_a_jump_and_the_replay_never_crosses_the_wall(site, visit):
    _, page = await in_race(site, visit, maze=drawn(f"S.1{'#' * 190}1..G"))
    await run(page, "Right")
    await page.wait_for_function(
        "() => document.querySelector('maze-board').pointOf([0, 193]).x < innerWidth"
    )
    await run(page, "Right")
    await page.goto(await page.get_by_role("link", name="Replay").get_attribute("href"))
    places = await page.evaluate("""async () => {
      const script = document.querySelector("script").src;
      const { KnownMaze } = await import(new URL("game/known_maze.js", script));
      const { RecordedRun } = await import(new URL("game/recorded_run.js", script));
      const { maze, runs } = await (await fetch(`/api${location.pathname}/replay`)).json();
      const run = new RecordedRun(new KnownMaze(maze), runs[0], 30);
      return Array.from({ length: run.length + 1 }, (_, ms) => run.placeAt(ms)[1]);
    }""")
    assert places[-1] == 196 and not any(2 < col < 193 for col in places)


async def test_the_standings_count_steps_through_portals(site, visit):
    code = await site.room(maze=drawn("1..S......G..1"))
    ada = await site.join(code)
    page = await visit(f"{site.url}/rooms/{code}")
    await join(page)
    await ada.send("ready")
    await racing(page)
    await ada.step("right")
    await run(page, "Left")
    await expect(page.get_by_label("Standings").locator("bdi")).to_have_text(["Web", "Ada"])


@pytest.mark.parametrize("interruption", ["drop", "reload", "sleep"])
async def test_a_slide_carries_on_after(interruption, site, visit):
    proxy, code = await site.proxy(), await site.room(maze=drawn(f"S{'~' * 20}G"), pace=8)
    page = await visit(f"http://127.0.0.1:{proxy.port}/rooms/{code}")
    await join(page)
    await racing(page)
    await shows(page, (0.35, 9.3), ICE)
    await page.keyboard.press("ArrowRight")
    await eventually(lambda: where(site, code) > (0, 1))
    if interruption == "drop":
        proxy.cut()
    elif interruption == "reload":
        await page.reload()
    else:
        device = await page.context.new_cdp_session(page)
        await device.send("Page.setWebLifecycleState", {"state": "frozen"})
        proxy.go_silent()
        await device.send("Page.setWebLifecycleState", {"state": "active"})
    await sees(page, "Finished!")
    assert site.rooms[code].room.cycle.phase.results.standings[0].steps == 21


async def test_a_rule_is_given_only_the_first_time_and_results_name_the_next_medal(site, visit):
    page = await visit(f"{site.url}/rooms/{await site.room(maze=drawn('S.>.G'), countdown=2)}")
    await join(page)
    await sees(page, RULES["gates"])
    await racing(page)
    await page.keyboard.press("Space")
    await racing(page, hints=2)
    await run(page, "Right")
    await sees(page, "Bronze takes")
    await page.goto(f"{site.url}/rooms/{await site.room(maze=drawn('S>~.G'), countdown=5)}")
    await join(page)
    await expect(page.locator(".rules p")).to_have_text([RULES["ice"]])


@pytest.mark.parametrize("device", [DESKTOP, PHONE, NARROW, SIDEWAYS], ids=range(4))
async def test_the_countdown_shows_the_ends_where_they_will_be(device, site, visit):
    code = await site.room(**MODES["doors"].settings, seed=1, countdown=5)
    page = await visit(f"{site.url}/rooms/{code}", **device)
    await join(page)
    await sees(page, RULES["doors"])
    before = await point_of(page, (3, 5))
    await racing(page)
    assert await point_of(page, (3, 5)) == before
    await check_layout(page)


async def test_solid_wall_round_a_shape_is_left_empty(site, visit):
    _, page = await in_race(site, visit, maze=None, width=21, height=21, shape="diamond")
    await shows(page, (9, 9), FLOOR)
    await shows(page, (0, 0), NOTHING)


@pytest.mark.parametrize(("label", "mode"), [("Race bots", "classic"), ("Which keys", "doors")])
async def test_the_home_page_starts_the_servers_own_modes(label, mode, site, visit):
    page = await visit(site.url, **PHONE)
    await expect(page.locator(".modes b")).to_have_text([it.title for it in MODES.values()])
    async with page.expect_request(lambda it: it.method == "POST" and "rooms" in it.url) as asked:
        await page.get_by_role("button", name=label).click()
    assert mode_of(FlatSettings(**(await asked.value).post_data_json)) is MODES[mode]
