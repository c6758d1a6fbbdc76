"""The join form, the lobby, chat and cups in a real Chromium."""

from playwright.async_api import expect

from tests.support.browser import (
    PHONE,
    button,
    enter,
    join,
    name_box,
    racing,
    run_to_the_finish,
    sees,
    where,
)
from tests.support.mazes import corridor
from tests.support.network import eventually
from tests.support.programs import CHROMIUM, needs

pytestmark = needs(CHROMIUM, "Chromium")


async def test_the_join_form_refuses_a_blank_name_and_a_watcher_can_take_a_seat(site, visit):
    code = await site.room(public=True)
    ada = await site.join(code)
    page = await visit(site.url)
    await page.get_by_role("link", name=code).click()
    await name_box(page).fill("\u3164")
    await button(page, "Join").click()
    await sees(page, "A name can't be empty.")
    await name_box(page).fill("Web")
    await button(page, "Watch").click()
    await sees(page, "You are watching.")
    await expect(page.get_by_label("Room", exact=True)).to_have_value("public")
    await ada.race_alone()
    await sees(page, "Ada wins")
    await button(page, "Lobby").click()
    await button(page, "Take a seat").click()
    await sees(page, "Racers 2/8")

    await page.goto(f"{site.url}/rooms/NOSUCH")
    await sees(page, "There is no room with that code")


async def test_one_failed_look_up_of_a_room_is_tried_again(site, visit):
    page, code = await visit(site.url), await site.room()
    await page.route("**/api/rooms/*", lambda route: route.abort(), times=1)
    await page.get_by_label("Room code").fill(code.lower())
    await page.keyboard.press("Enter")
    await enter(page)


async def test_the_host_changes_settings_manages_players_and_keeps_the_focus(site, visit):
    page = await visit(site.url)
    await button(page, "Race friends").click()
    await enter(page)
    await page.get_by_label("Mode", exact=True).select_option("Fog")
    await sees(page, "Keep your bearings")
    code = page.url.rpartition("/")[2]
    await name_box(page).fill("Zoë")
    await page.keyboard.press("Enter")
    bob = await site.join(code, "Bob")
    await button(page, "Manage Bob").click()
    await button(page, "Mute").click()
    await bob.send("ready")
    await sees(page, "muted")
    await expect(button(page, "Unmute")).to_be_focused()
    page.once("dialog", lambda question: question.accept())
    await button(page, "Make owner").click()
    await bob.next("room", host=bob.id)
    await expect(page.get_by_label("Mode", exact=True)).to_be_disabled()
    assert [seat.name for seat in site.rooms[code].room.roster] == ["Zoë", "Bob"]


async def test_the_invite_is_copied_without_the_clipboard_api_and_has_a_qr_code(start_site, visit):
    site = await start_site(public_url="https://maze.example")
    code = await site.room()
    page = await visit(f"{site.url}/rooms/{code}")
    await enter(page)
    await page.evaluate("delete Navigator.prototype.clipboard")
    await button(page, "Copy invite").click()
    await name_box(page).fill("")
    await page.keyboard.press("Control+v")
    await expect(name_box(page)).to_have_value(f"https://maze.example/rooms/{code}")
    await button(page, "QR code").click()
    await page.get_by_alt_text("QR code").evaluate("it => it.decode()")


async def test_leaving_frees_the_seat_and_closing_the_tab_does_not(site, visit):
    code = await site.room()
    page = await visit(invite := f"{site.url}/rooms/{code}")
    await enter(page)
    bob, seats = await site.join(code, "Bob"), site.rooms[code].room.roster
    await page.close(run_before_unload=True)
    await eventually(lambda: seats.audience == [bob.id])
    page = await page.context.new_page()
    await page.goto(invite)
    await expect(button(page, "Ready")).to_be_visible()
    assert list(seats.by_id) == [1, bob.id]
    await button(page, "Leave").click()
    await eventually(lambda: list(seats.by_id) == [bob.id])


async def test_chat_stays_text_and_typing_neither_steers_nor_is_lost(site, visit):
    code = await site.room(maze=corridor(5))
    bob = await site.join(code, "Bob")
    await bob.send("chat", text="<i>hi</i>")
    page = await visit(f"{site.url}/rooms/{code}")
    await enter(page)
    await sees(page, "<i>hi</i>")
    await button(page, "Applaud").click()
    await bob.next("chat", text="👏")
    await page.get_by_label("Message").press_sequentially("hol")
    await bob.send("begin")
    await racing(page)
    await page.keyboard.type("d l")
    assert where(site, code, 2) == (0, 0)
    await page.keyboard.press("ArrowRight")
    await bob.run(await bob.next("start"))
    await button(page, "Send").click()
    await bob.next("chat", text="hold l")
    await expect(page.get_by_label("Message")).to_have_value("")
    await button(page, "Hide chat").click()
    await expect(page.get_by_role("log")).to_be_hidden()


async def test_a_cup_on_a_phone_and_on_a_projector_that_takes_no_seat(site, visit):
    code = await site.room(maze=corridor(5), rounds=2, max_racers=1)
    screen = await visit(f"{site.url}/rooms/{code}/screen")
    await sees(screen, "Join the race!")
    page = await visit(f"{site.url}/rooms/{code}", **PHONE)
    await join(page, "Zoë")
    assert site.rooms[code].room.summary(0).host == "Zoë"
    await expect(screen.locator("race-panel")).to_contain_text("Zoë")
    await run_to_the_finish(site, page, who=2)
    for either in (page, screen):
        await sees(either, "The cup after round 1 of 2")
    await button(page, "Ready").click()
    await run_to_the_finish(site, page, who=2)
    await sees(page, "You win the cup!")
    await sees(screen, "Zoë wins the cup!")
    await button(page, "Lobby").click()
    async with page.expect_download() as saving:
        await page.get_by_role("link", name="Cup table as CSV").click()
    assert "1,Zoë,no,20,2" in (await (await saving.value).path()).read_text("utf-8")


async def test_a_watcher_chooses_whom_to_follow(site, visit):
    code = await site.room()
    ada, _ = await site.join(code, "Ada"), await site.join(code, "Bob")
    await ada.send("begin")
    page = await visit(f"{site.url}/rooms/{code}")
    await name_box(page).fill("Web")
    for label in ("Watch", "Follow a racer", "Following Ada", "Following Bob", "Follow a racer"):
        await button(page, label).click()


async def test_a_permanent_room_is_made_and_found_again_under_the_same_name(site, visit):
    page = await visit(f"{site.url}/nothing/here")
    await button(page, "Make a permanent room").click()
    await enter(page)
    await sees(page, "This room is permanent")
    code, name = page.url.rpartition("/")[2], await name_box(page).input_value()
    await button(page, "Leave").click()
    bob = await site.join(code, "Bob")
    await page.get_by_role("link", name=code).click()
    await expect(name_box(page)).to_have_value(name)
    await button(page, "Join").click()
    await bob.next("room", host=bob.id + 1)


async def test_the_owner_confirms_a_removal_undoes_it_clears_the_chat_and_closes(site, visit):
    code = await site.room()
    page = await visit(f"{site.url}/rooms/{code}")
    await enter(page)
    bob = await site.join(code, "Bob")
    await bob.send("chat", text="rude")
    await sees(page, "rude")
    await button(page, "Clear for everybody").click()
    await expect(page.get_by_text("rude")).to_be_hidden()
    await button(page, "Manage Bob").click()
    page.once("dialog", lambda question: question.dismiss())
    await button(page, "Remove").click()
    await bob.send("ping")
    await bob.next("pong")
    page.on("dialog", lambda question: question.accept())
    await button(page, "Remove").click()
    await button(page, "Let back in").click()
    await expect(button(page, "Let back in")).to_be_hidden()
    bob = await site.join(code, "Bob", token=bob.token)
    await button(page, "Close this room").click()
    await bob.next("error", code="closed")
    await sees(page, "The owner has closed this room.")
