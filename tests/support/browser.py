import asyncio
import time

from playwright.async_api import expect

from mazerace.grid import direction_to, neighbours
from tests.support.mazes import FORK, maze_of
from tests.support.network import PATIENCE, eventually
from tests.support.programs import AXE

expect.set_options(timeout=PATIENCE * 1000)

MAZE = {"rows": maze_of(FORK).rows(), "start": [1, 1], "goal": [3, 5]}
_TOUCH = {"device_scale_factor": 3, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 760}, **_TOUCH}
NARROW = {"viewport": {"width": 320, "height": 568}, **_TOUCH}
SIDEWAYS = {"viewport": {"width": 667, "height": 320}, **_TOUCH}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def name_box(page):
    return page.get_by_role("textbox", name="Name")


def where(site, code, who=1):
    """In a dash, as far as its steps are due."""
    referee = site.rooms[code].room.cycle.referee
    return referee._plans.state_at(who, referee._ms(time.monotonic())).tile


async def sees(page, text):
    await expect(page.get_by_text(text).first).to_be_visible()


async def enter(page, name="Web"):
    await name_box(page).fill(name)
    await page.keyboard.press("Enter")
    await expect(button(page, "Ready")).to_be_visible()


async def join(page, name="Web"):
    await enter(page, name)
    await button(page, "Ready").click()


async def racing(page, hints=3):
    await expect(page.get_by_role("button", name=f"Hint ({hints} left)")).to_be_visible()


async def in_race(site, visit, device=DESKTOP, query="", **settings):
    code = await site.room(**{"maze": MAZE} | settings)
    page = await visit(f"{site.url}/rooms/{code}{query}", **device)
    await join(page)
    await racing(page)
    return code, page


async def run_to_the_finish(site, page, who=1, is_turned=False, code=None):
    """Follow the shortest path, pressing a key at each place where the racer stops."""
    await page.get_by_role("button", name="Hint").wait_for()
    code = code or page.url.split("?")[0].rpartition("/")[2].upper()
    race = site.rooms[code].room.cycle.referee.race
    racer, maze, steps_left = race.racers[who], race.course.maze, race.course.steps_left
    while racer.time_ms is None:
        ahead = list(steps_left.ahead(racer.state))
        stops = [maze.goal, *race.course.movement.targets(racer.state)]
        stop = next(
            it for it in ahead if it in stops or sum(map(maze.is_wall, neighbours(it))) != 2
        )
        shown = (tile[::-1] if is_turned else tile for tile in (racer.state.tile, ahead[0]))
        await page.keyboard.press(f"Arrow{direction_to(*shown).title()}")
        await eventually(lambda stop=stop: racer.state.tile == stop)
        await asyncio.sleep(1.5 / race.rules.pace)


async def touch(page, *moves):
    """Each is a kind of touch event, then an x for each finger that is down."""
    session = await page.context.new_cdp_session(page)
    for kind, *xs in moves:
        points = [{"x": x, "y": 300 + 100 * id, "id": id} for id, x in enumerate(xs)]
        await session.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points}
        )


async def point_of(page, tile):
    """The centre of a tile of the board, in the window."""
    point = "(tile) => document.querySelector('maze-board')?.pointOf(tile)"
    return await (await page.wait_for_function(point, arg=list(tile))).json_value()


async def shows(page, tile, colour):
    """Wait until the board, under its racers, has this colour at a tile."""
    await page.wait_for_function(
        """([{x, y}, colour]) => [...document.querySelectorAll(".still canvas")].some((canvas) => {
          const { left, top, right, bottom } = canvas.getBoundingClientRect();
          if (x < left || x >= right || y < top || y >= bottom) return false;
          const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
          pen.drawImage(canvas, 0, 0);
          const { data } = pen.getImageData(x - left, y - top, 1, 1);
          return data.join() === colour.join();
        })""",
        arg=[await point_of(page, tile), colour],
    )


async def check_accessibility(page):
    """axe-core finds no serious fault."""
    await page.evaluate(AXE.read_text("utf-8"))
    # Preloading copies the style sheets into the page, which its security policy forbids.
    found = (await page.evaluate("axe.run({ preload: false })"))["violations"]
    serious = [it for it in found if it["impact"] in ("serious", "critical")]
    faults = [(it["id"], node["html"]) for it in serious for node in it["nodes"]]
    assert not faults, f"{page.url}: {faults}"


async def check_layout(page):
    """Nothing is cut off or too small for a finger, and every control has a name."""
    faults = await page.evaluate("""() => {
      const faults = [], root = document.documentElement;
      const isFixed = document.body.classList.contains("full-window");
      if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
      for (const it of document.querySelectorAll("a, button, input, select, summary")) {
        if (!it.checkVisibility()) continue;
        const box = it.getBoundingClientRect();
        const name = it.getAttribute("aria-label") || it.labels?.[0]?.textContent || it.textContent;
        if (!name.trim()) faults.push(`${it.outerHTML} has no name`);
        if (Math.min(box.width, box.height) < 43.5) faults.push(`${name} is too small`);
        const isBeside = box.left < 0 || box.right > root.clientWidth + 0.5;
        if (isBeside || (isFixed && box.bottom > innerHeight)) faults.push(`${name} is cut off`);
      }
      return faults;
    }""")
    assert not faults, f"{page.url}: {faults}"
