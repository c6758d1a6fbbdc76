"""A slow link, sleep, a reload, Back, a second tab and a double press, in each phase of a room."""

import time

import pytest

from tests.support.firefox import firefox
from tests.support.mazes import corridor
from tests.support.network import eventually
from tests.support.programs import CHROMIUM, FIREFOX, needs
from tests.support.tabs import ChromiumTab, FirefoxTab

SESSION = "document.querySelector('room-screen')?.session"
CODE_BOX = """document.querySelector('[aria-label="Room code"]')"""
WEB = 1
SLEEP_SECONDS = 20


@pytest.fixture
async def chromium_tab(visit):
    page = await visit("about:blank")
    return ChromiumTab(page)


@pytest.fixture
async def firefox_tab(tmp_path):
    async with firefox(tmp_path) as browser:
        yield FirefoxTab(browser, browser.tab)
    assert browser.faults == []


@pytest.fixture(
    params=[
        pytest.param("chromium_tab", marks=needs(CHROMIUM, "Chromium")),
        pytest.param("firefox_tab", marks=needs(FIREFOX, "Firefox")),
    ]
)
def tab(request):
    return request.getfixturevalue(request.param)


class RoughPlayer:
    """The room's owner. After each mishap they must have the same seat and the same screen."""

    def __init__(self, tab, live, proxy):
        self.tab, self.live, self.proxy = tab, live, proxy
        self.invite = f"http://127.0.0.1:{proxy.port}/rooms/{live.room.code}"

    async def suffer_everything(self, screen, question):
        for mishap in (self.slow_link, self.sleep, self.reload, self.second_tab):
            await mishap()
            await self.tab.until(f"{SESSION}?.caughtUp")
            await self.tab.sees(screen)
            assert await self.tab.evaluate(f"[{SESSION}.you, {SESSION}.isOwner]") == [WEB, True]
            if referee := self.live.room.cycle.referee:
                await self.check_clock(referee)
        await self.back(question)

    async def slow_link(self):
        self.proxy.delay = 0.2
        await self.reconnects_after(self.cut())
        await self.tab.until(f"{SESSION}.caughtUp")
        self.proxy.delay = 0

    async def cut(self):
        self.proxy.cut()

    async def sleep(self):
        """As on a phone: the date and the race move on, and the page's own clock doesn't."""
        if referee := self.live.room.cycle.referee:
            referee._began_at -= SLEEP_SECONDS
        later = f"((now) => () => now() + {SLEEP_SECONDS * 1000})(Date.now)"
        await self.reconnects_after(self.tab.evaluate(f"void (Date.now = {later})"))

    async def reload(self):
        await self.reconnects_after(self.tab.reload())

    async def second_tab(self):
        other = await self.tab.open_another()
        await other.go(self.invite)
        await other.click("Watch", times=2)
        assert await other.until(f"{SESSION}?.caughtUp && {SESSION}.you") != WEB
        assert await other.evaluate(f"{SESSION}.me.watching")
        await other.evaluate(f"{SESSION}.link.leave()")
        await other.close()

    async def back(self, question):
        await self.tab.evaluate("void (window.confirm = (it) => !(window.asked = it))")
        await self.tab.evaluate("history.back()")
        assert question in await self.tab.until("window.asked")
        assert await self.tab.evaluate("location.href") == self.invite
        assert self.live.room.roster.by_id[WEB].is_present

    async def reconnects_after(self, mishap):
        before = self.live.connections[WEB]
        await mishap
        await eventually(lambda: self.live.connections.get(WEB) not in (None, before))

    async def check_clock(self, referee):
        shown = await self.tab.evaluate(f"{SESSION}.race.elapsed") / 1000
        assert shown == pytest.approx(time.monotonic() - referee._began_at, abs=SLEEP_SECONDS / 2)


async def test_a_room_survives_rough_handling_at_each_phase(site, tab):
    code, proxy = await site.room(maze=corridor(5), countdown=60), await site.proxy()
    live = site.rooms[code]
    player, cycle = RoughPlayer(tab, live, proxy), live.room.cycle
    await tab.go(f"http://127.0.0.1:{proxy.port}/")
    await tab.until(f"Boolean({CODE_BOX})")
    await tab.evaluate(f"{CODE_BOX}.focus()")
    await tab.press(*code, "Enter")
    await tab.sees("invited")
    await tab.press(*"Web", "Enter")
    await tab.sees("Ready")
    bob = await site.join(code, "Bob")
    for text in ("Bob", "More settings"):  # Each moves the buttons as it arrives.
        await tab.sees(text)

    await tab.click("Sit out", times=2)
    await tab.sees("You are watching.")
    await player.suffer_everything("You are watching.", "Somebody else will be its host")
    await tab.click("Take a seat", times=2)

    await tab.click("Start now", times=2)
    await player.suffer_everything("Get to the flag", "Leave the race?")
    cycle.phase.starts_at = time.monotonic()
    live.run(live.room._run_due_work)

    await tab.click("Hint", times=2)
    await tab.sees("Hint (2 left)")
    await player.suffer_everything("Hint (2 left)", "Leave the race?")
    assert await tab.until(f"{SESSION}.race.hint.length") == 5
    await tab.press(" ", "ArrowRight")
    await bob.run(await bob.next("start"))
    standings = (await bob.next("results"))["standings"]
    assert [(it["finished"], it["hints"]) for it in standings if it["id"] == WEB] == [(True, 1)]

    await tab.click("Rematch", times=2)
    await player.suffer_everything("Rematch", "Somebody else will be its host")
