import asyncio
import json

from mazerace.files import read_maze
from tests.support.browser import PHONE, button, check_layout, point_of, racing, sees
from tests.support.browser_workshop import OPEN_ROOM, editing, use
from tests.support.network import PATIENCE
from tests.support.programs import CHROMIUM, needs

pytestmark = needs(CHROMIUM, "Chromium")


CORRIDOR = {"rows": ["." * 9], "start": [0, 2], "goal": [0, 8]}


async def pieces_of(page):
    draft = json.loads(await page.evaluate("localStorage.getItem('mazerace / workshop')"))
    return {kind: it for kind, it in draft.items() if it and kind not in OPEN_ROOM}


async def test_a_door_waits_for_its_key_and_the_two_are_undone_and_erased_together(site, visit):
    page = await editing(site, visit, CORRIDOR, **PHONE)
    await check_layout(page)
    await use(page, "Door", (0, 5))
    await sees(page, "Now press a tile for the round key")
    assert await pieces_of(page) == {}
    await page.mouse.click(**await point_of(page, (0, 0)))
    await sees(page, "10 steps")
    await button(page, "Undo").click()
    await sees(page, "6 steps")
    await button(page, "Redo").click()
    assert await pieces_of(page) == {"doors": [{"door": [0, 5], "key": [0, 0]}]}
    await use(page, "Erase", (0, 0))
    assert await pieces_of(page) == {}


async def test_portals_need_free_tiles_and_the_result_can_be_raced(site, visit):
    page = await editing(site, visit, OPEN_ROOM)
    await use(page, "Portal", (0, 0), (0, 0), (0, 1), (1, 6))
    await sees(page, "That tile is taken")
    await page.mouse.click(**await point_of(page, (0, 5)))
    await sees(page, "4 steps")
    await button(page, "Race it").click()
    await racing(page)
    (live,) = site.rooms.values()
    assert live.room.cycle.referee.race.course.maze.portals == (((0, 1), (0, 5)),)


async def test_a_gate_turns_and_a_trap_is_shown_with_its_place(site, visit):
    page = await editing(site, visit, CORRIDOR)
    await use(page, "Gate", (0, 1), (0, 1), (0, 1))
    assert await pieces_of(page) == {"gates": [{"at": [0, 1], "dir": "left"}]}
    await sees(page, "a racer who gets to 0,1, marked !, can never finish")


async def test_ice_is_painted_by_a_drag_and_gives_way_to_a_wall(site, visit):
    page = await editing(site, visit, OPEN_ROOM)
    await button(page, "Ice").click()
    await page.mouse.move(**await point_of(page, (1, 3)))
    await page.mouse.down()
    await page.mouse.move(**await point_of(page, (1, 0)))
    await page.mouse.up()
    await use(page, "Walls", (1, 2))
    assert await pieces_of(page) == {"ice": [[1, 3], [1, 1]]}


async def test_a_maze_that_is_too_large_for_its_pieces_says_so(site, visit):
    maze = OPEN_ROOM | {"rows": ["." * 201] * 201, "ice": [[9, 9]]}
    maze["checkpoints"] = [[5, col] for col in range(6)]
    maze["doors"] = [{"door": [6, col], "key": [7, col]} for col in range(3)]
    await sees(await editing(site, visit, maze), "too large for these pieces")


async def test_a_mode_is_generated_in_a_shape_and_saved_with_its_pieces(site, visit):
    page = await editing(site, visit, OPEN_ROOM)
    await page.get_by_label("Mode").select_option(label="Doors")
    await page.get_by_label("Shape").select_option(label="circle")
    async with page.expect_response("**/solve"):
        await button(page, "Generate").click()
    await page.get_by_label("Format").select_option(label="JSON")
    async with page.expect_download() as saving:
        await button(page, "Download").click()
    saved = json.loads((await (await saving.value).path()).read_bytes())
    assert len(saved["doors"]) == 3 and saved["rows"][1].startswith("###")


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
