"""Sound, repainting, pointers, lesser keys and what onlookers are told, in a real Chromium."""

from playwright.async_api import expect

from tests.support.browser import (
    NARROW,
    button,
    check_layout,
    enter,
    in_race,
    name_box,
    racing,
    sees,
    where,
)
from tests.support.mazes import corridor
from tests.support.network import call_time, eventually
from tests.support.programs import CHROMIUM, needs

pytestmark = needs(CHROMIUM, "Chromium")

LISTEN = """() => {
  Object.assign(window, { tones: 0, vibrations: 0, bumps: 0 });
  OscillatorNode.prototype.start = () => tones++;
  OscillatorNode.prototype.stop = () => {};
  navigator.vibrate = () => vibrations++;
  Element.prototype.animate = () => bumps++;
}"""
STILL_PICTURE = """async () => {
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  return [...document.querySelectorAll(".still canvas")].flatMap((canvas) => {
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    return pen.getImageData(0, 0, canvas.width, canvas.height).data;
  });
}"""


async def test_sound_and_vibration_go_with_a_bump_until_they_are_turned_off(site, visit):
    async def bump():
        await racing(page)
        await page.evaluate(LISTEN)
        await page.keyboard.press("ArrowUp")
        await page.wait_for_function("() => bumps")
        return await page.evaluate("[tones, vibrations]")

    code, page = await in_race(site, visit)
    await page.keyboard.press("ArrowUp")
    assert await bump() == [1, 1]
    call_time(site.rooms[code])
    await button(page, "Rematch").wait_for()
    await button(page, "Sound").click()
    await page.reload()
    await expect(button(page, "Sound")).to_have_attribute("aria-pressed", "false")
    await button(page, "Rematch").click()
    assert await bump() == [0, 0]


async def test_a_board_repainted_step_by_step_matches_one_painted_whole(site, visit):
    code, page = await in_race(site, visit, query="?steps")
    for way, col in (("Right", 2), ("Right", 3), ("Left", 2), ("Left", 1)):
        await page.keyboard.press(f"Arrow{way}")
        await eventually(lambda col=col: where(site, code) == (1, col))
    await page.keyboard.press("Space")
    await racing(page, hints=2)
    await page.keyboard.press("ArrowRight")
    await page.wait_for_function("""() => {
      const { race, you } = document.querySelector("room-screen").session;
      return `${race.glides.get(you).shown}` === "1,2";
    }""")
    patched = await page.evaluate_handle(STILL_PICTURE)
    for scheme in ("dark", "light"):
        await page.emulate_media(color_scheme=scheme)
        whole = await page.evaluate_handle(STILL_PICTURE)
        # Smoothing along an edge may differ a little where a clip crosses it.
        differs = await page.evaluate(
            "([a, b]) => a.some((it, n) => it.some((byte, at) => Math.abs(byte - b[n][at]) > 80))",
            [patched, whole],
        )
        assert differs == (scheme == "dark")


async def test_a_portal_nearby_has_a_pointer_to_its_twin_out_of_view(site, visit):
    maze = corridor(190) | {"portals": [[[0, 7], [0, 150]]]}
    _, page = await in_race(site, visit, query="?steps", maze=maze)
    await page.set_viewport_size({"width": 700, "height": 500})
    await expect(page.locator(".pointer")).to_have_count(1)
    for _ in range(2):
        await page.keyboard.press("ArrowRight")
    await expect(page.locator(".pointer")).to_have_count(2)


async def test_keys_1_and_9_in_the_lobby_and_the_results(site, visit):
    code = await site.room(maze=corridor(5))
    page = await visit(f"{site.url}/rooms/{code}", **NARROW)
    await enter(page)
    bob = await site.join(code, "Bob")
    await sees(page, "Bob")
    await page.keyboard.press("1")
    await sees(page, "Copied.")
    menu = page.get_by_role("dialog", name="Menu")
    for choice in ("Sit out", "Take a seat", "Hide chat"):
        await button(page, choice).wait_for()
        await page.keyboard.press("9")
        await check_layout(page)
        await button(menu, choice).click()
    await page.keyboard.press("9")
    await expect(button(menu, "Show chat")).to_be_visible()
    await page.evaluate("document.querySelector('room-screen').session.ask({type: 'begin'})")
    await bob.next("start")
    await racing(page)
    await expect(menu).to_be_hidden()
    call_time(site.rooms[code])
    await button(page, "Rematch").wait_for()
    await page.keyboard.press("1")
    await expect(page.get_by_role("dialog", name="The maze, enlarged")).to_be_visible()


async def test_the_big_screen_is_told_of_a_dead_heat(site, visit):
    code = await site.room(maze=corridor(4))
    ada, bob, _ = [await site.join(code, name) for name in ("Ada", "Bob", "Cy")]
    screen = await visit(f"{site.url}/rooms/{code}/screen")
    await sees(screen, "Bob")
    await ada.send("begin")
    live = site.rooms[code]
    for client in (ada, bob):
        await client.run(await client.next("start"))
        await client.next("finish", id=client.id)
    racers = live.room.cycle.referee.race.racers
    racers[ada.id].time_ms = racers[bob.id].time_ms
    call_time(live)
    await sees(screen, "A dead heat!")


async def test_a_cup_table_knows_a_returned_player_and_drops_a_bot_that_has_gone(site, visit):
    async def play_round(racer):
        await ada.send("begin")
        await racer.run(await racer.next("start"))
        await racer.next("finish", id=racer.id)
        if live.room.cycle.referee:
            call_time(live)

    code = await site.room(maze=corridor(4), rounds=3, bots=1)
    live, ada = site.rooms[code], await site.join(code, "Ada")
    bob = await site.join(code, "Bob", key="b" * 32)
    screen = await visit(f"{site.url}/rooms/{code}/screen")
    await play_round(bob)
    rows = screen.get_by_label("Racers").get_by_role("listitem")
    await expect(rows).to_have_count(3)
    await bob.socket.close()
    await ada.send("amend", settings={"bots": 0})
    await expect(screen.locator(".joined")).to_have_text("1 racer")
    bob = await site.join(code, "Bob", key="b" * 32)
    await expect(screen.locator(".joined")).to_have_text("2 racers")
    await play_round(bob)
    await sees(screen, "The cup after round 2 of 3")
    await expect(rows).to_contain_text(["Bob", "Ada"])
    await expect(rows).to_have_count(2)
    page = await visit(f"{site.url}/rooms/{code}")
    await name_box(page).fill("Web")
    await button(page, "Watch").click()
    await button(page, "Lobby").click()
    picture = "(canvas) => canvas.toDataURL()"
    in_table = await rows.first.locator(".token").evaluate(picture)
    in_room = page.locator("room-lobby li", has_text="Bob").locator(".token")
    assert in_table == await in_room.evaluate(picture)
