"""Chat, cups and watching, in the terminal."""

from mazerace_client.core.network.invite import Invite
from mazerace_client.core.stored.profile import Profile
from tests.support.mazes import corridor
from tests.support.network import eventually
from tests.support.screens import game


def joining(site, code):
    return game(find_room=lambda launcher: launcher.join(Invite(site.url, code)))


async def test_chat_fits_the_lobby_stays_text_and_can_be_hidden(site):
    code = await site.room(bots=6)
    bob = await site.join(code, "Bob")
    async with joining(site, code) as g:
        await g.sees("Press / to chat")
        await g.press("slash", *"[b]1 ж", "enter")
        await bob.next("chat", text="[b]1 ж")
        await g.press("5")
        await g.sees("Ada 👏")
        assert all(part in g.text for part in ("Ada [b]1 ж", "Racers 8/8", "Cheetah", "Mode"))
        await g.press("9")
        await g.sees("Hide the chat")
        await g.press("down", "down", "enter")
        await g.sees("Chat is hidden")


async def test_a_race_that_starts_while_typing_loses_neither_the_line_nor_the_start(site):
    code = await site.room(maze=corridor(5), time_limit=30)
    bob = await site.join(code, "Bob")
    async with joining(site, code) as g:
        await g.sees("Press / to chat")
        await g.press("slash", *"hol")
        await bob.send("begin")
        await g.sees("hints left")
        await g.press("d")
        await g.sees("Finished in")
        await bob.run(await bob.next("start"))
        await g.sees("rematch")
        await g.press("slash", "enter")
        await bob.next("chat", text="hol")


async def test_a_cup_shows_its_table_then_a_podium_and_is_saved_as_csv(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = await site.room(maze=corridor(5), rounds=2, bots=1)
    async with joining(site, code) as g:
        for before in ("2 rounds", "after round 1 of 2"):
            await g.sees(before)
            await g.press("enter")
            await g.sees("hints left")
            await g.press("right")
        await g.sees("the cup!")
        await g.press("9")
        await g.sees("as CSV")
        await g.press("up", "up", "enter")
        await eventually((tmp_path / f"mazerace-{code}-table.csv").exists)
    assert (tmp_path / f"mazerace-{code}-races.csv").read_text("utf-8").count("Snail") == 2


async def test_sitting_out_and_changing_your_name(site):
    async with joining(site, await site.room()) as g:
        await g.sees("Racers 1/8")
        await g.press("9")
        await g.sees("Sit out")
        await g.press("enter")
        await g.sees("Watching: Ada")
        await g.press("9")
        await g.sees("Take a racer's seat")
        await g.press("down", "enter")
        await g.sees("Your name")
        await g.press(*"Zoe", "enter")
        await g.sees("Watching: Zoe")


async def test_a_made_up_name_is_asked_about_before_anybody_else_sees_it(site):
    code = await site.room()

    async def find_room(launcher):
        launcher.profile.is_name_chosen = False
        return await launcher.join(Invite(site.url, code))

    async with game(find_room=find_room, name="Brave Otter") as g:
        await g.sees("What should others call you?")
        assert not site.rooms[code].room.roster.by_id
        await g.press("Z", "o", "enter")
        await g.sees("Racers 1/8")
        assert g.session.me.name == Profile.load().name == "Zo"


async def test_the_owner_confirms_a_removal_and_can_undo_it(site):
    code = await site.room()
    async with game(find_room=lambda launcher: launcher.join(Invite(site.url, code))) as g:
        await g.sees("Racers 1/8")
        bob = await site.join(code, "Bob")
        await g.sees("Bob")
        await g.press("4")
        await g.sees("2 in")
        await g.press("down", "enter")
        await g.sees("Remove from the room")
        await g.press("up", "enter")
        await g.sees("Remove Bob?")
        await g.press("down", "enter")
        await bob.next("error", code="removed")
        await g.sees("Racers 1/8")
        await eventually(lambda: g.session.room.removed)
        await g.press("9", "enter")
        await g.sees("Let whom back in?")
        await g.press("enter")
        await eventually(lambda: not g.session.room.removed)
        assert await site.join(code, "Bob", token=bob.token)
