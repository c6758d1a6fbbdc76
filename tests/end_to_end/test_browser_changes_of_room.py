"""People, names and teams that change after a race has begun, in a real Chromium."""

from playwright.async_api import expect

from mazerace.settings.modes import FOR_A_CLASS
from tests.support.browser import NARROW, button, check_layout, in_race, name_box, sees
from tests.support.mazes import corridor
from tests.support.network import call_time
from tests.support.programs import CHROMIUM, needs

pytestmark = needs(CHROMIUM, "Chromium")


async def test_the_console_renames_and_removes_somebody_who_has_left(site, visit):
    code = await site.room(**FOR_A_CLASS | {"maze": corridor(4)})
    console = await visit(f"{site.url}/rooms/{code}")
    console.on("dialog", lambda question: question.accept("Polite"))
    await name_box(console).fill("Teacher")
    await button(console, "Watch").click()
    await sees(console, "Nobody has joined yet.")
    rude, _ = await site.join(code, "Rude"), await site.join(code, "Ada")
    await button(console, "Start").click()
    await rude.next("start")
    call_time(site.rooms[code])
    await rude.socket.close()
    await button(console, "Rude left").click()
    await button(console, "Rename").click()
    await expect(console.locator("table")).to_contain_text("Polite")
    await button(console, "Remove").click()
    await expect(console.locator("table")).not_to_contain_text("Polite")
    await expect(button(console, "All 1")).to_be_visible()


async def test_a_host_adds_seats_in_mid_race(site, visit):
    code, host = await in_race(site, visit, NARROW, max_racers=1)
    late = await site.connect(code)
    await late.send("join", protocol=1, name="Late")
    await sees(host, "Somebody was turned away")
    await check_layout(host)
    await button(host, "Add seats").tap()
    await expect(button(host, "Add seats")).to_be_hidden()
    await site.join(code, "Late")


async def test_results_keep_the_teams_that_raced_when_there_are_then_fewer(site, visit):
    code = await site.room(maze=corridor(4), teams=4)
    others = [await site.join(code, name) for name in ("Ada", "Bob", "Cy")]
    page = await visit(f"{site.url}/rooms/{code}")
    await name_box(page).fill("Di")
    await page.keyboard.press("Enter")
    await button(page, "Ready").wait_for()
    await others[0].send("begin")
    own_shape = page.locator(".mine").get_by_role("img", name="Green Triangles")
    await expect(page.get_by_label("Standings").locator(own_shape)).to_have_count(1)
    await page.keyboard.press("ArrowRight")
    await others[0].next("finish")
    call_time(site.rooms[code])
    await others[0].send("amend", settings={"teams": 2})
    await others[0].send("chat", text="Two teams now")
    await sees(page, "Two teams now")
    await page.keyboard.press("t")
    await page.keyboard.press("t")
    await expect(page.locator("h1.won").first).to_have_text("Green Triangles win the cup!")
    await expect(own_shape).to_have_count(2)


async def test_a_ghost_has_the_name_that_its_link_had(site, visit):
    async def race_as(name):
        racer = await site.join(await site.room(maze=corridor(4)), name, key="k" * 16)
        return (await racer.race_alone())["race"]

    first = await race_as("Racer 42")
    await race_as("Zoë")
    page = await visit(f"{site.url}/races/{first}")
    await button(page, "Race this ghost").click()
    await page.get_by_role("button", name="Hint").wait_for()
    await page.keyboard.press("ArrowRight")
    await sees(page, "The ghost of Zoë took")
    await page.goto(f"{site.url}/races/{first}")
    await expect(page.locator("table")).to_contain_text("Zoë")
