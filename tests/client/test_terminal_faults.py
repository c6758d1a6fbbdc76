"""Slow starts, lost links, a host who quits, and a workshop that is closed without warning."""

import asyncio
import os

import pytest

from mazerace.files import read_maze, render
from mazerace.settings.flat import FlatSettings
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.stored.kept_edits import keep_edits, kept_edits
from mazerace_client.core.stored.profile import Profile
from mazerace_client.tui.menu import MenuScreen
from mazerace_client.tui.room.screen import RoomScreen
from mazerace_client.tui.workshop.canvas import Canvas
from tests.support.mazes import FORK, maze_of
from tests.support.network import eventually
from tests.support.screens import game
from tests.support.workshop import canvas_of, drag, spot, workshop

AT_ONCE = FlatSettings(countdown=0, pace=30)
WITH_PIECES = maze_of("########### #S.x.X.>..# #.#######1# #.C.1#G~~.# ###########")


def joining(invite):
    return game(find_room=lambda launcher: launcher.join(invite))


async def test_a_room_can_say_which_keys_apply_before_it_is_mounted():
    async with game(MenuScreen) as g:
        screen = RoomScreen(await g.app.launcher.solo(AT_ONCE))
        assert not screen.check_action("chat", ())
        await screen.local_player.close()


async def test_enter_on_more_settings_shows_them_and_does_not_ready_you(site):
    code = await site.room()
    await site.join(code, "Bob")
    async with joining(Invite(site.url, code)) as g:
        await g.sees("More settings…")
        await g.press("up", "enter")
        await g.sees("Fewer settings")
        await g.press("5")
        await g.sees("Ada 👏")
        assert not g.session.me.ready


@pytest.mark.parametrize("is_racing", [False, True])
async def test_a_key_pressed_while_reconnecting_is_said_to_be_lost(site, is_racing):
    code = await site.room()
    async with joining(Invite(site.url, code)) as g:
        await g.sees("Racers 1/8")
        if is_racing:
            await g.press("enter")
            await g.sees("hints left")
        g.session.link.up = False
        g.session._dropped()
        await g.press("right" if is_racing else "enter")
        await g.sees("that was not sent")


@pytest.mark.parametrize("in_mid_race", [False, True])
async def test_a_host_who_quits_a_cup_is_asked_and_the_guest_keeps_the_table(in_mid_race):
    def hosting(launcher):
        cup = AT_ONCE.but(rounds=3)
        return launcher.host(cup, maze_of("S....G"), listen_on="127.0.0.1", port=0)

    guest_is_in, host_has_left = asyncio.Event(), asyncio.Event()
    invite = asyncio.get_running_loop().create_future()

    async def race_a_round(g):
        await g.press("enter")
        await g.sees("hints left")
        await g.press("right")
        await g.sees("after round 1 of 3")
        await g.press("tab")
        await g.sees("Enter next round")
        assert "rematch" not in g.text
        if in_mid_race:
            await g.press("enter")
            await g.sees("hints left")

    async def host():
        async with game(find_room=hosting) as g:
            await g.sees("Invite")
            invite.set_result(g.session.invite)
            await g.sees("Racers 2/8")
            await race_a_round(g)
            await guest_is_in.wait()
            await g.press("ctrl+c")
            await g.sees("ends the cup for everyone")
            await g.press("down", "enter")
            await eventually(lambda: g.app.return_code == 0)
        host_has_left.set()

    async def guest():
        async with joining(await invite) as g:
            await g.sees("Racers 2/8")
            await race_a_round(g)
            guest_is_in.set()
            await host_has_left.wait()
            await g.sees("The host has left")
            await g.sees("cut short after round 1 of 3")
            assert "points" in g.text and "Enter" not in g.text
            await g.press("escape")
            await eventually(lambda: "host has left" in str(g.app.return_value))

    async with asyncio.TaskGroup() as players:
        players.create_task(host())
        players.create_task(guest())


async def test_the_menu_remembers_the_mode_and_names_its_next_medal():
    async with game(MenuScreen) as g:
        await g.sees("Not raced yet")
        await g.press("down", "left")
        await g.sees("Bronze in Sprint: score 380")
        await g.press("enter")
        await eventually(lambda: isinstance(g.app.screen, RoomScreen))
    assert Profile.load().last_mode == "sprint"
    async with game(MenuScreen) as g:
        g.app.launcher.profile.last_mode = "sprint"
        await g.app.push_screen(MenuScreen())
        await g.press("down")
        await g.sees("Bronze in Sprint")


async def test_neither_a_click_nor_a_drag_opens_the_border_but_space_does():
    async with workshop() as g:
        await g.sees("path: 6 steps")
        await g.pilot.click(Canvas, spot(g, (0, 2)))
        await g.sees("That is the border")
        await g.pilot.click(Canvas, spot(g, (0, 3)), button=3)
        await drag(g, (0, 1), (0, 4))
        assert canvas_of(g).draft.maze() == maze_of(FORK)
        await g.press("space")
        assert not canvas_of(g).draft.walls[0, 4]


async def test_open_lists_mazes_and_folders_and_typing_narrows_the_list(tmp_path, monkeypatch):
    (folder := tmp_path / "mazes" / "old").mkdir(parents=True)
    monkeypatch.chdir(folder.parent)
    for name in ("[b]old.txt", "notes.doc", ".hidden.txt", "old/apple.txt"):
        (folder.parent / name).write_text("S.G")
    (folder / "pear.txt").write_text("S...G")
    async with workshop() as g:
        await g.press("2")
        await g.sees("[b]old.txt")
        assert "notes.doc" not in g.text and "hidden" not in g.text
        await g.press("down", "enter")
        await g.sees("apple.txt")
        await g.press("P")
        await eventually(lambda: "apple.txt" not in g.text)
        await g.press("enter")
        await g.sees("path: 4 steps")


async def test_a_saved_maze_is_opened_again_with_its_pieces(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with workshop(WITH_PIECES) as g:
        await g.press("3")
        await g.sees("maze.json")
        await g.press("enter")
        await g.sees("Saved maze.json")
    async with workshop() as g:
        await g.press("2")
        await g.sees("maze.json")
        await g.press("enter")
        await eventually(lambda: canvas_of(g).draft.maze() == WITH_PIECES)
        await g.sees("Ω1")


async def test_kept_edits_wait_until_they_are_restored_and_replace_no_file_unasked(tmp_path):
    (path := tmp_path / "mine.json").write_bytes(render(maze_of(FORK), "json"))
    keep_edits(WITH_PIECES, path)
    async with workshop() as g:
        await g.sees("Unsaved edits to mine.json were kept")
        await g.press("escape")
    async with workshop() as g:
        await g.sees("Restore them")
        await g.press("enter")
        await g.sees("mine.json*")
        assert canvas_of(g).draft.maze() == WITH_PIECES and kept_edits() is None
        await g.press("3")
        await g.sees("Save as")
    assert read_maze(path.read_bytes()) == maze_of(FORK)


@pytest.mark.skipif(os.name != "posix", reason="needs file names that are bytes")
def test_a_damaged_file_of_edits_is_passed_over_and_any_file_name_is_kept(home, tmp_path):
    keep_edits(WITH_PIECES, path := tmp_path / os.fsdecode(b"\xff.json"))
    (home / "unsaved" / "edits-2.json").write_text('{"maze": 1')
    assert kept_edits().edited_file == path
