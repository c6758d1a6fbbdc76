"""How the browser client looks, and that all of it fits, in a real Chromium."""

import io
import json
import re

import pytest
from PIL import Image
from playwright.async_api import expect

from mazerace.maze_data import MazeData
from mazerace.settings.modes import MODES
from mazerace.wire.codec import encode
from tests.support.browser import (
    MAZE,
    NARROW,
    PHONE,
    SIDEWAYS,
    button,
    check_accessibility,
    check_layout,
    enter,
    in_race,
    join,
    point_of,
    racing,
    run_to_the_finish,
    sees,
    shows,
    where,
)
from tests.support.mazes import corridor, maze_of
from tests.support.network import eventually
from tests.support.programs import AXE, CHROMIUM, needs

pytestmark = needs(CHROMIUM, "Chromium")

FLOOR, WALL, TRAIL = [255] * 4, [59, 47, 148, 255], [255, 215, 102, 255]


def drawn(drawing):
    return json.loads(encode(MazeData.of(maze_of(drawing))))


async def call(page, module, function, *arguments):
    return await page.evaluate(
        """async ([module, name, args]) =>
          (await import(new URL(module, document.querySelector("script").src)))[name](...args)""",
        [module, function, arguments],
    )


async def count_calls(page, method):
    """From now on, `window.calls` is how often the page has called it."""
    await page.evaluate(f"""() => {{
      const real = {method};
      window.calls = 0;
      {method} = function (...args) {{ window.calls++; return real.apply(this, args); }};
    }}""")


async def frames(page, count):
    for _ in range(count):
        await page.evaluate("new Promise(requestAnimationFrame)")


async def test_walls_between_cells_are_thin_and_a_trail_is_left(site, visit):
    _, page = await in_race(site, visit)
    await shows(page, (0, 2), WALL)
    await shows(page, (0.35, 2), FLOOR)
    await page.keyboard.press("ArrowRight")
    await shows(page, (1, 2), TRAIL)


async def test_walls_that_meet_only_at_corners_fill_their_tiles(site, visit):
    _, page = await in_race(site, visit, maze=drawn("S#.\n..#\n..G"))
    await shows(page, (0.4, 1), WALL)


async def test_the_maze_is_not_painted_again_for_a_rivals_steps(site, visit):
    code = await site.room(maze=corridor(20))
    ada = await site.join(code)
    page = await visit(f"{site.url}/rooms/{code}")
    await join(page)
    await ada.send("ready")
    await racing(page)
    await frames(page, 3)
    await count_calls(page, "CanvasRenderingContext2D.prototype.putImageData")
    rival = page.locator(".racer:not(.top)")
    before = await rival.get_attribute("style")
    await ada.step("right")
    await expect(rival).not_to_have_attribute("style", before)
    assert await page.evaluate("calls") == 0
    await page.keyboard.press("ArrowRight")
    await page.wait_for_function("() => calls > 0")


async def test_fog_clears_on_the_board_as_the_racer_goes(site, visit):
    _, page = await in_race(site, visit, maze=drawn(f"S{'.' * 14}\n{'#' * 13}.G"), fog=2)
    await page.keyboard.press("ArrowRight")
    await shows(page, (1, 12), WALL)


async def test_a_look_picked_at_home_is_worn_in_a_room_and_can_be_changed_there(site, visit):
    page = await visit(site.url, **NARROW)
    await page.get_by_text("Choose your racer").click()
    await button(page, "robot").click()
    await button(page, "blue").click()
    await check_layout(page)
    code = await site.room(maze=MAZE)
    await site.join(code)
    await page.goto(f"{site.url}/rooms/{code}")
    await enter(page)
    roster = site.rooms[code].room.roster
    assert [seat.look for seat in roster] == [0, 3]
    await page.get_by_text("Choose your racer").click()
    await button(page, "orange").click()
    await expect(button(page, "cat")).to_be_disabled()
    assert [seat.look for seat in roster] == [0, 43]


async def test_only_a_newcomer_is_shown_the_open_ways(site, visit):
    _, page = await in_race(site, visit, PHONE)
    await expect(page.locator(".prompt.right")).to_have_count(1)
    await expect(page.locator(".swipe.right")).to_have_count(1)
    await run_to_the_finish(site, page)
    await button(page, "Rematch").click()
    await racing(page)
    await expect(page.locator(".racer")).to_have_count(1)
    await expect(page.locator(".prompt, .swipe")).to_have_count(0)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
async def test_a_bump_a_key_and_a_finish_move_unless_asked_not_to(motion, moves, site, visit):
    _, page = await in_race(site, visit, {"reduced_motion": motion}, maze=drawn("Sx.X.G"))
    await count_calls(page, "Element.prototype.animate")
    await page.keyboard.press("ArrowLeft")
    await frames(page, 3)
    assert await page.evaluate("calls") == moves
    await page.keyboard.press("ArrowRight")
    await expect(page.get_by_label("round key: held")).to_be_visible()
    assert await page.evaluate("calls") == 2 * moves
    await page.keyboard.press("ArrowRight")
    await sees(page, "Finished!")
    assert (await page.evaluate("calls") > 2) == moves


@pytest.mark.parametrize("device", [NARROW, SIDEWAYS], ids=["narrow", "sideways"])
@pytest.mark.parametrize("seed", [1, 2, 3])
async def test_the_countdowns_card_covers_neither_end(device, seed, site, visit):
    crowded = MODES["doors"].settings | {"portals": 1, "gates": 2}
    code = await site.room(**crowded, seed=seed, countdown=10)
    page = await visit(f"{site.url}/rooms/{code}", **device)
    await join(page)
    await expect(page.locator(".rules p")).not_to_have_count(0)
    await frames(page, 3)
    preview = await page.locator("room-screen").evaluate("it => it.session.preview")
    card = await page.locator("race-countdown .card").bounding_box()
    for end in ("start", "goal"):
        at = await point_of(page, preview[end])
        is_beside = not card["x"] - 9 < at["x"] < card["x"] + card["width"] + 9
        assert is_beside or not card["y"] - 9 < at["y"] < card["y"] + card["height"] + 9


@pytest.mark.parametrize("device", [NARROW, SIDEWAYS], ids=["narrow", "sideways"])
async def test_your_place_shows_when_you_are_last_of_eight(device, site, visit):
    code = await site.room(maze=corridor(20))
    rivals = [await site.join(code, f"Rival with a long name {number}") for number in range(7)]
    page = await visit(f"{site.url}/rooms/{code}", **device)
    await join(page)
    await rivals[0].send("begin")
    await racing(page)
    await expect(page.locator("li.mine")).to_contain_text("8")
    await expect(page.locator("li.mine")).to_be_in_viewport(ratio=0.99)


async def test_the_review_lists_every_wrong_turn_and_enlarges_at_one(site, visit):
    comb = drawn(f"S{'.' * 28}G\n{'#.' * 14}##")
    code, page = await in_race(site, visit, query="?steps", maze=comb)
    tile = (0, 0)
    for down, across in [(0, 1), (1, 0), (-1, 0), (0, 1)] * 14:
        await page.keyboard.press({1: "ArrowDown", -1: "ArrowUp", 0: "ArrowRight"}[down])
        tile = (tile[0] + down, tile[1] + across)
        await eventually(lambda tile=tile: where(site, code) == tile)
    await page.keyboard.press("ArrowRight")
    turns = page.get_by_label("Wrong turns").get_by_role("button")
    await expect(turns).to_have_count(14)
    await turns.last.click()
    await expect(page.get_by_role("dialog").locator(".pulse")).to_have_count(1)
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("dialog")).to_be_hidden()


async def test_a_hint_is_shown_only_as_far_as_where_it_turns_back(site, visit):
    page = await visit(site.url)
    there_and_back = [[0, 1], [0, 0], [0, 1], [0, 2], [0, 3]]
    scene = "screens/room/race_scene.js", "untilItTurnsBack"
    assert await call(page, *scene, [0, 2], there_and_back) == [[0, 2], [0, 1], [0, 0]]
    assert await call(page, *scene, [0, 0], there_and_back[2:]) == there_and_back[1:]


async def test_the_parts_of_a_time_add_up_to_it(site, visit):
    page = await visit(site.url)
    review = "screens/room/review.js", "roundedToAddUp"
    assert await call(page, *review, [3000, 1334, 264, 514]) == [3000, 1330, 270, 510]
    assert await call(page, *review, [0, 1000, 200, -30]) == [0, 1000, 170, 0]


async def test_a_watcher_is_told_of_a_dead_heat(site, visit):
    page = await visit(site.url)
    heading = """async (ranks) => {
      const file = new URL("screens/room/results.js", document.querySelector("script").src);
      const standings = [1, 2].map((id) => ({ id, name: `R${id}`, place: id, finished: true }));
      return (await import(file)).verdict({ standings, ranks }).textContent;
    }"""
    assert await page.evaluate(heading, {"1": 1, "2": 1}) == "A dead heat!"
    assert await page.evaluate(heading, {"1": 1, "2": 2}) == "R1 wins"


async def test_the_manifest_starts_at_home_and_has_its_icons(site, visit):
    page = await visit(f"{site.url}/records")
    devtools = await page.context.new_cdp_session(page)
    found = await devtools.send("Page.getAppManifest")
    assert found["errors"] == [] and found["manifest"]["startUrl"] == f"{site.url}/"
    for size in (192, 512):
        (icon,) = (it for it in json.loads(found["data"])["icons"] if str(size) in it["sizes"])
        reply = await page.request.get(re.sub("[^/]*$", "", found["url"]) + icon["src"])
        assert Image.open(io.BytesIO(await reply.body())).size == (size, size)


@needs(AXE, "axe-core, from `npm install`")
@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_axe_finds_no_serious_fault_on_any_page(scheme, site, visit):
    async def check(text):
        await sees(page, text)
        await check_accessibility(page)

    code = await site.room(maze=MAZE, bots=1, rounds=2)
    page = await visit(f"{site.url}/rooms/{code}", color_scheme=scheme, reduced_motion="reduce")
    await check("invited to a race")
    await enter(page)
    await check("More settings")
    await button(page, "Ready").click()
    await check("Hint")
    await run_to_the_finish(site, page)
    await check("Where the time went")
    replay = await page.get_by_role("link", name="Replay").get_attribute("href")
    await page.goto(f"{site.url}/rooms/{code}/screen")
    await check("The cup after round 1")
    await page.goto(replay)
    await check("Send this race")
    pages = {"": "Which keys", "daily": "streak", "records": "Score", "workshop": "Sheets to print"}
    for path, text in pages.items():
        await page.goto(f"{site.url}/{path}")
        await check(text)
