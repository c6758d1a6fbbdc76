"""One gesture does one thing, and nothing is lost on a bad link. In a real Chromium."""

import pytest
from playwright.async_api import expect

from tests.support.browser import (
    MAZE,
    NARROW,
    PHONE,
    button,
    check_layout,
    enter,
    in_race,
    join,
    name_box,
    racing,
    sees,
    where,
)
from tests.support.mazes import corridor
from tests.support.network import call_time, eventually
from tests.support.programs import CHROMIUM, needs
from tests.support.touch import drag

pytestmark = needs(CHROMIUM, "Chromium")


async def in_lobby_with_bob(site, visit, port=None, device=None, **settings):
    code = await site.room(**{"maze": corridor(5)} | settings)
    page = await visit(f"http://127.0.0.1:{port or site.port}/rooms/{code}", **device or {})
    await enter(page)
    bob = await site.join(code, "Bob")
    await sees(page, "Bob")
    return site.rooms[code], page, bob


def answer(page, *, accept):
    """Answers the next question, and returns a list that will hold it."""
    asked = []

    async def reply(dialog):
        asked.append(dialog.message)
        await (dialog.accept() if accept else dialog.dismiss())

    page.once("dialog", reply)
    return asked


async def test_typing_that_begins_as_the_race_does_goes_to_the_chat(site, visit):
    live, page, bob = await in_lobby_with_bob(site, visit)
    await button(page, "Ready").click()
    await page.keyboard.press("/")
    await bob.send("ready")
    await racing(page)
    await page.keyboard.type("good luck\nand a dull day\n")
    await bob.next("chat", text="and a dull day")
    racer = live.room.cycle.referee.race.racers[1]
    assert (racer.route, racer.hints_at_ms) == (b"", [])
    await page.keyboard.press("Escape")
    await page.keyboard.press("d")
    await sees(page, "Finished in")


async def test_a_hint_shows_its_price_and_only_a_press_on_it_buys_one(site, visit):
    code, page = await in_race(site, visit, NARROW, maze=MAZE, bots=1, bot_level="easy")
    hint = page.get_by_role("button", name="Hint")
    await expect(hint).to_contain_text("adds 3 s")
    await check_layout(page)
    await button(page, "Leave").focus()
    asked = answer(page, accept=False)
    await page.keyboard.press("Space")
    await eventually(lambda: asked == ["Leave the race?"])
    box = await hint.bounding_box()
    await drag(page, {"x": box["x"] + 5, "y": box["y"] + 20}, across=60)
    await eventually(lambda: where(site, code) == (1, 3))
    assert site.rooms[code].room.cycle.referee.race.hints_left(1) == 3


async def test_somebody_alone_against_bots_restarts_by_key_or_button(site, visit):
    code, page = await in_race(site, visit, bots=1)
    cycle = site.rooms[code].room.cycle
    for restart in (lambda: page.keyboard.press("r"), button(page, "Restart").click):
        await page.keyboard.press("Space")
        await racing(page, hints=2)
        before = cycle.referee.race_id
        await restart()
        await racing(page, hints=3)
        assert cycle.referee.race_id != before


async def test_ending_a_cup_and_leaving_by_the_header_ask_first(site, visit):
    live, page, _ = await in_lobby_with_bob(site, visit, rounds=3)
    await page.keyboard.press("3")
    await racing(page)
    await expect(button(page, "Restart")).to_be_hidden()
    call_time(live)
    await button(page, "Lobby").wait_for()
    await page.keyboard.press("t")
    cup = page.get_by_label("Cup", exact=True)
    asked = answer(page, accept=False)
    await cup.select_option(index=0)
    await expect(cup).to_have_value("3 rounds")
    assert asked == ["End the cup now, after 1 round?"] and live.room.scoreboard.is_in_cup
    answer(page, accept=True)
    await cup.select_option(index=0)
    await eventually(lambda: not live.room.scoreboard.is_in_cup)
    asked = answer(page, accept=True)
    await page.get_by_role("link", name="Records").click()
    await sees(page, "Your records")
    assert "host" in asked[0]


async def test_the_keys_of_the_lobby(start_site, visit):
    site = await start_site(public_url="https://maze.example")
    _, page, bob = await in_lobby_with_bob(site, visit)
    await page.keyboard.press("5")
    await bob.next("chat", text="👏")
    await page.keyboard.press("2")
    await expect(page.get_by_alt_text("QR code")).to_be_visible()
    await page.keyboard.press("?")
    await expect(page.get_by_role("dialog")).to_contain_text("Restart")
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("dialog")).to_be_hidden()
    await page.keyboard.press("4")
    await expect(button(page, "Manage Bob")).to_be_focused()
    await page.keyboard.press("9")
    await page.keyboard.press("Enter")
    await expect(name_box(page)).to_be_focused()
    await page.keyboard.press("Enter")
    answer(page, accept=True)
    await page.keyboard.press("Escape")
    await sees(page, "Play now")


async def test_settings_and_chat_outlast_a_link_that_dies_unnoticed_or_is_slow(site, visit):
    proxy = await site.proxy()
    live, page, bob = await in_lobby_with_bob(site, visit, proxy.port, maze=None)
    await page.get_by_label("Cup", exact=True).wait_for()
    proxy.go_silent()
    await page.get_by_label("Cup", exact=True).select_option("3 rounds")
    proxy.refusing = True
    proxy.cut()
    await sees(page, "Reconnecting…")
    await page.get_by_label("Mode", exact=True).select_option("Fog")
    await page.get_by_label("Message").press_sequentially("one\ntwo\n")
    proxy.delay, proxy.refusing = 0.2, False
    await bob.next("chat", text="two")
    await page.get_by_label("Message").press_sequentially("three\n\nfour\n")
    await bob.next("chat", text="four")
    await expect(page.get_by_role("log").get_by_role("listitem")).to_have_text(
        ["Web one", "Web two", "Web three", "Web four"]
    )
    settings = live.room.setup.settings.flat
    assert settings.rounds == 3 and settings.fog


async def test_a_refused_line_is_put_back_and_a_new_one_is_signalled_on_a_phone(site, visit):
    _, page, bob = await in_lobby_with_bob(site, visit, device=PHONE)
    await bob.send("chat", text="down here")
    sign = page.get_by_role("button", name="Bob: down here")
    await expect(sign).to_be_in_viewport()
    await sign.tap()
    await expect(page.get_by_role("log")).to_be_in_viewport()
    await expect(sign).to_be_hidden()
    await page.get_by_label("Message").fill("\u3164")
    await page.keyboard.press("Enter")
    await sees(page, "There is nothing in that line.")
    await expect(page.get_by_label("Message")).to_have_value("\u3164")


@pytest.mark.parametrize(
    ("limit", "why"),
    [("max_connections", "The server is full"), ("max_per_address", "Your address already has")],
    ids=["503", "429"],
)
async def test_a_refused_handshake_says_why(limit, why, start_site, visit):
    site = await start_site(**{limit: 1})
    code = await site.room()
    ada = await site.join(code)
    page = await visit(f"{site.url}/rooms/{code}")
    await name_box(page).fill("Web")
    await button(page, "Join").click()
    await sees(page, why)
    await ada.socket.close()
    await join(page)


async def test_try_again_keeps_the_page_while_the_server_is_out_of_reach(site, visit):
    proxy, code = await site.proxy(), await site.room(maze=MAZE)
    ada = await site.join(code)
    page = await visit(f"http://127.0.0.1:{proxy.port}/rooms/{code}")
    await enter(page)
    await ada.send("remove", id=2)
    await button(page, "Try again").wait_for()
    proxy.refusing = True
    proxy.cut()
    await button(page, "Try again").click()
    await sees(page, "Could not reach the server.")


async def test_wrong_secrets_never_lose_the_browsers_own_player(site, visit):
    page = await visit(f"{site.url}/records")
    await button(page, "Copy my secret").click()
    own = await page.locator(".copyable").inner_text()
    for wrong in ("-".join(["11"] * 8), "-".join(["22"] * 8)):
        asked = answer(page, accept=True)
        await page.get_by_label("Secret").fill(wrong)
        await button(page, "Use it").click()
        await expect(page.locator(".copyable")).to_have_text(wrong)
        assert "mistyped" in asked[0]
    await page.get_by_role("button", name=f"ends in {own[-4:]}").click()
    await expect(page.locator(".copyable")).to_have_text(own)
