"""What a watcher, a ghost's rival and a reader of the daily board are shown, in a real Chromium."""

from playwright.async_api import expect

from tests.support.browser import button, name_box, racing, sees
from tests.support.mazes import corridor
from tests.support.network import call_time
from tests.support.programs import CHROMIUM, needs

pytestmark = needs(CHROMIUM, "Chromium")


async def test_a_watcher_sees_diamonds_taken_and_a_leaver_drop_out(site, visit):
    maze = corridor(5) | {"checkpoints": [[0, 1], [0, 3]]}
    code = await site.room(maze=maze)
    ada, bob, _ = [await site.join(code, name) for name in ("Ada", "Bob", "Cy")]
    await ada.send("begin")
    await ada.next("start")
    page = await visit(f"{site.url}/rooms/{code}")
    await name_box(page).fill("Web")
    await button(page, "Watch").click()
    await button(page, "Follow a racer").click()
    await ada.step("right")
    standings = page.get_by_label("Standings").get_by_role("listitem")
    await expect(standings).to_contain_text(["Ada◆◇", "Bob◆◆", "Cy◆◆"])

    await ada.socket.close()
    await expect(standings).to_contain_text(["Bob", "Cy", "Adaleft"])
    await button(page, "Follow a racer").wait_for()
    await page.keyboard.press("t")
    await button(page, "Following Bob").wait_for()
    await bob.follow([(0, col) for col in range(6)])
    await button(page, "Follow a racer").wait_for()


async def test_a_ghost_has_its_real_result_and_stays_on_its_own_maze(site, visit):
    code = await site.room(maze=corridor(5))
    ada, bob = await site.join(code, "Ada"), await site.join(code, "Bob")
    await ada.send("begin")
    start = await ada.next("start")
    await ada.send("hint")
    await ada.run(start)
    await ada.next("finish")
    call_time(site.rooms[code])
    results = await ada.next("results")
    page = await visit(site.url)

    async def race_ghost_of(racer, **settings):
        code = await site.room(**settings)
        await page.goto(f"{site.url}/rooms/{code}?ghost={results['race']}-{racer.id}")
        await name_box(page).fill("Web")
        await page.keyboard.press("Enter")
        await button(page, "Ready").click()
        await racing(page)
        call_time(site.rooms[code])
        await button(page, "Rematch").wait_for()

    await race_ghost_of(ada, maze=corridor(5))
    seconds = (results["standings"][0]["time_ms"] + 5) // 10 / 100
    await sees(page, f"Ada wins. The ghost of Ada took {seconds:.2f} s, with 1 hint.")
    await race_ghost_of(bob, maze=corridor(5))
    await sees(page, "The ghost of Bob didn't finish.")
    await race_ghost_of(ada, maze=corridor(6))
    await expect(page.get_by_text("The ghost of")).to_be_hidden()


async def test_the_daily_board_goes_past_a_page_and_always_has_your_row(site, visit):
    entries = [
        {"race": f"{place:016x}", "name": f"P{place}", "time_ms": 1000 * place, "score": 1}
        for place in range(1, 26)
    ]

    async def board(route):
        offset = int(route.request.url.rpartition("offset=")[2])
        await route.fulfill(json={"items": entries[offset:][:20], "next": None if offset else 20})

    async def calendar(route):
        answer = await (await route.fetch()).json()
        today = next(day for day in answer["days"] if day["day"] == answer["today"])
        today["attempt"] = entries[22]
        await route.fulfill(json=answer | {"place": 23, "counts": False})

    page = await visit(site.url)
    await page.route("**/api/boards/daily*", board)
    await page.route("**/api/players/*/daily", calendar)
    await page.get_by_role("link", name="Daily", exact=True).click()
    for rows in (21, 25):
        await expect(page.locator("tbody tr")).to_have_count(rows)
        await expect(page.locator("tr.mine")).to_contain_text("23P23 (you)")
        if rows == 21:
            await button(page, "More").click()
    await expect(button(page, "More")).to_be_hidden()
