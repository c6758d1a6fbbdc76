import contextlib
import re
from datetime import date, timedelta

from textual.widgets import Input

from mazerace.racing.course import course_from
from mazerace.racing.daily import today
from mazerace.settings import daily_rules
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import DailyMaze
from mazerace_client.cli.serving import own_server
from mazerace_client.core.launcher import Launcher
from mazerace_client.core.stored.profile import Profile
from mazerace_client.tui.daily import DailyScreen
from mazerace_client.tui.join import JoinScreen
from mazerace_client.tui.menu import MenuScreen
from mazerace_client.tui.records import RecordsScreen
from mazerace_client.tui.widgets.choices import Choices
from tests.support.mazes import directions, maze_of
from tests.support.network import eventually
from tests.support.screens import game


async def test_the_menu_starts_a_race_against_bots():
    async with game(MenuScreen) as g:
        await g.press("down", "enter")
        await g.sees("runs to the next junction")
        assert [player.bot for player in g.session.room.players] == [False, True, True, True]
        await g.press("escape")
        await g.sees("Race bots")


async def test_the_name_is_checked_and_remembered():
    async with game(MenuScreen) as g:
        await g.press("up", "up", "enter", "backspace", "enter")
        await g.sees("A name can't be empty.")
        await g.press(*"[b]", "enter")
        await g.sees("Name: [b]")
    assert Profile.load().name == "[b]"


async def test_joining_from_a_servers_public_rooms(site):
    code = await site.room(public=True)
    async with game(JoinScreen) as g:
        box = g.app.screen.query_one("Input")
        box.value = f"{site.url}/rooms/NOSUCH"
        await g.press("enter")
        await g.sees("no room with that code")
        box.value = site.url
        await g.press("escape", "enter")
        await g.sees(code)
        await eventually(lambda: isinstance(g.app.focused, Choices))
        await g.press("up", "enter")
        await g.sees("Racers 1/8")
    assert Profile.load().server == site.url


async def test_the_daily_maze_ends_with_a_line_to_share_and_begins_a_streak(monkeypatch):
    monkeypatch.setattr(
        daily_rules, "GRADED_FROM", date.max
    )  # so that any day's maze is a short one
    async with game(
        find_room=lambda to: to.solo(FlatSettings(daily=True, countdown=0)), one_step=True
    ) as g:
        await g.sees("hints left")
        for direction in directions(course_from(DailyMaze(today())).steps_left.path()):
            g.session.press(direction)
        await g.sees("1st on today's board")
        assert g.app.exit_message.startswith(f"Maze Race {today()}: ")
        assert g.app.exit_message.endswith(
            "gold medal, " + re.search(r"(\d+)/\1 choices, streak 1", g.text)[0]
        )
    async with game(DailyScreen) as g:
        await g.sees("Streak 1 day")
        await g.sees("gold medal")
        await g.press(*["up"] * 5, "enter")
        await g.sees(f"daily maze of {today() - timedelta(35)}")
        await g.sees("Practice")


async def test_records_list_a_race_and_open_its_replay():
    async with game(find_room=lambda to: to.solo(FlatSettings(countdown=0), maze_of("S...G"))) as g:
        await g.sees("hints left")
        await g.press("right")
        await g.sees("rematch")
    async with game(RecordsScreen) as g:
        await g.sees("1st of 1")
        await g.press("left")
        await g.sees("Ratings come from")
        await g.press("right")
        await g.sees("own maze")
        await g.press("right")
        await g.sees("1 race finished")
        await g.press("left")
        await g.sees("own maze")
        await g.press("enter")
        await g.sees("race ghost")


async def test_two_enters_in_one_burst_close_only_the_dialog():
    async with game(MenuScreen) as g:
        await g.press("up", "up", "enter")
        await g.sees("Your name")
        box = g.app.screen.query_one(Input)
        for _ in range(2):
            box.post_message(Input.Submitted(box, "Bob"))
        await g.sees("Name: Bob")
        await g.pilot.pause()
        assert isinstance(g.app.screen, MenuScreen) and g.app.return_code is None


async def test_an_earlier_day_is_practised_on_a_server_too(site):
    day = today() - timedelta(3)
    with contextlib.closing(Launcher(Profile.load(), own_server)) as launcher:
        await launcher.daily(site.url, day)
    assert [live.room.setup.settings.flat.day for live in site.rooms.values()] == [day]


async def test_a_permanent_room_belongs_to_our_key_on_that_server(site):
    with contextlib.closing(Launcher(Profile.load(), own_server)) as launcher:
        invite = (await launcher.room_on(site.url, is_permanent=True)).invite
        assert site.rooms[invite.code].room.members.roles.owner.startswith(
            launcher.player_on(site.url)
        )
