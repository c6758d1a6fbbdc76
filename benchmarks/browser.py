"""The browser client's feel, frame rate and weight, in Chromium: python -m benchmarks.browser"""

import asyncio
import tempfile
from collections import Counter
from itertools import cycle

from playwright.async_api import Browser, Page, async_playwright

from mazerace.settings.modes import MODES
from tests.support.browser import DESKTOP, PHONE, button, join, racing
from tests.support.mazes import corridor
from tests.support.network import Client, Site
from tests.support.processes import server_process
from tests.support.programs import CHROMIUM

SECONDS, SLOWDOWN = 8, 4
OPEN_GROUND = {"width": 201, "height": 201, "algorithm": "scatter", "density": 0}

FRAMES_TO_MOVE = """() => new Promise((done) => addEventListener("keydown", () => {
  const { race, you } = document.querySelector("room-screen").session;
  const before = String(race.glides.get(you).shown);
  const look = (frames) => String(race.glides.get(you).shown) === before
    ? requestAnimationFrame(() => look(frames + 1)) : done(frames);
  look(0);
}, { once: true, capture: true }))"""
# Takes any way but back, so that the racer never rests and its trail keeps growing.
WANDER = """() => {
  const { session } = document.querySelector("room-screen");
  setInterval(() => {
    const { busy, state, states, movement } = session.race.runner;
    const after = (way) => movement.step(state, way);
    const open = ["up", "down", "left", "right"].filter(
      (way) => after(way) && !movement.isFinished(after(way)));
    const onward = open.filter((way) => `${after(way).tile}` !== `${states.at(-2)?.tile}`);
    const way = onward[Math.floor(performance.now() / 1000) % onward.length] ?? open[0];
    if (!busy) session.steer(way, false);
  }, 33);
}"""
FRAMES_A_SECOND = """(seconds) => new Promise((done) => {
  let frames = 0, first;
  const count = (now) => now - (first ??= now) < 1000 * seconds
    ? (frames++, requestAnimationFrame(count)) : done(frames / seconds);
  requestAnimationFrame(count);
})"""


async def in_race(browser: Browser, url: str, device: dict[str, object]) -> Page:
    page = await browser.new_page(**device)
    await page.goto(f"{url}?steps")
    await join(page)
    return page


async def first_frame(browser: Browser, site: Site) -> None:
    proxy, code = await site.proxy(delay=0.1), await site.room(maze=corridor(60), pace=15)
    page = await in_race(browser, f"http://127.0.0.1:{proxy.port}/rooms/{code}", DESKTOP)
    await racing(page)
    frames = Counter[int]()
    for _ in range(40):
        moved = asyncio.create_task(page.evaluate(FRAMES_TO_MOVE))
        await asyncio.sleep(0.3)
        await page.keyboard.press("ArrowRight")
        frames[await moved] += 1
    print(f"Presses by the frame on which the racer moved, at 200 ms: {dict(frames)}")
    await page.close()


async def to_and_fro(rivals: list[Client]) -> None:
    for way in cycle(("right", "down", "left", "up")):
        for _ in range(3):
            await asyncio.gather(asyncio.sleep(1 / 15), *(it.step(way) for it in rivals))


async def classic_race(browser: Browser, site: Site) -> None:
    code = await site.room(**MODES["classic"].settings, seed=1, bots=7, pace=15)
    page = await in_race(browser, f"{site.url}/rooms/{code}", PHONE)
    await frame_rate(page, "A classic race of 8, phone")


async def crowded_race(browser: Browser, site: Site, name: str, device: dict[str, object]) -> None:
    code = await site.room(**OPEN_GROUND, max_racers=64, pace=15)
    rivals = [await site.join(code, f"Rival {number}") for number in range(63)]
    page = await in_race(browser, f"{site.url}/rooms/{code}", device)
    await rivals[0].send("begin")
    await racing(page)
    stepping = asyncio.create_task(to_and_fro(rivals))
    await frame_rate(page, f"201x201 with 64 racers, {name}")
    stepping.cancel()
    await asyncio.gather(*(rival.socket.close() for rival in rivals))


async def frame_rate(page: Page, name: str) -> None:
    await racing(page)
    await page.evaluate(WANDER)
    throttle = await page.context.new_cdp_session(page)
    await throttle.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    ours = await page.evaluate(FRAMES_A_SECOND, SECONDS)
    await page.goto("about:blank")
    await throttle.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    blank = await page.evaluate(FRAMES_A_SECOND, SECONDS)
    print(f"{name}: {ours:.1f} frames a second, a blank page {blank:.1f}, ratio {ours / blank:.2f}")
    await page.close()


async def weight(browser: Browser, site: Site) -> None:
    proxy, page = await site.proxy(), await browser.new_page(**PHONE)
    for visit in ("First", "Second"):
        before = proxy.bytes_passed
        await page.goto(f"http://127.0.0.1:{proxy.port}/")
        await button(page, "Race bots").click()
        await racing(page)
        print(
            f"{visit} visit: {(proxy.bytes_passed - before) / 1000:.1f} kB to the start of a race"
        )
        await page.goto("about:blank")


async def main(port: int) -> None:
    async with Site(port) as site, async_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update"]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        await weight(browser, site)
        await first_frame(browser, site)
        await classic_race(browser, site)
        await crowded_race(browser, site, "desktop", DESKTOP)
        await crowded_race(browser, site, "phone", PHONE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, server_process(MAZERACE_HOME=home) as server:
        asyncio.run(main(server.port))
