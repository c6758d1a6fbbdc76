"""The campaign in the terminal, and the links that challenge a friend."""

import asyncio
import contextlib
from unittest.mock import AsyncMock

import pytest

from mazerace.campaign.stages import CHAPTERS, STAGES, stage_maze
from mazerace.racing.course import Course
from mazerace.racing.daily import today
from mazerace.racing.run import Run, Standing
from mazerace.settings.flat import FlatSettings
from mazerace.wire.to_client import Daily, StageSummary
from mazerace_client import cli
from mazerace_client.cli.serving import own_server
from mazerace_client.core.campaign import newly_open, place_after
from mazerace_client.core.errors import UserError
from mazerace_client.core.launcher import Launcher
from mazerace_client.core.network.api import Api
from mazerace_client.core.network.invite import RaceLink
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.core.stored.profile import OWN_SERVERS, Profile
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui.campaign.map_screen import CampaignScreen
from mazerace_client.tui.join import JoinScreen
from mazerace_client.tui.menu import MenuScreen
from tests.support.campaign import campaign_under_way, campaign_with
from tests.support.mazes import WAYS, maze_of
from tests.support.network import eventually
from tests.support.screens import game

SHORTEST_STAGE = min(STAGES.values(), key=lambda it: it.shortest / it.pace)
RACE = "0123456789abcdef"


async def run_the_stage(session):
    await eventually(lambda: session.race and session.caught_up)
    for letter in Course.on(stage_maze(STAGES[session.room.settings.stage]), None).route:
        session.press(WAYS[letter])
    await eventually(lambda: session.results)


@contextlib.asynccontextmanager
async def playing(find_room, name="Bob"):
    """With no screen."""
    launcher = Launcher(Profile(name), own_server)
    player = LocalPlayer(await find_room(launcher), name, print, one_step=True)
    running = asyncio.create_task(player.run())
    try:
        yield launcher, player
    finally:
        running.cancel()
        await asyncio.wait([running])
        await asyncio.to_thread(launcher.close)


def ghost_on(drawing, route, gaps_ms, hints_at_ms=()):
    standing = Standing(1, "Bob", 1, True, sum(gaps_ms), len(route), len(hints_at_ms), 0)
    return RecordedRun(maze_of(drawing), Run(1, "Bob", route, gaps_ms, list(hints_at_ms)), standing)


async def test_a_newcomer_wins_the_first_stage_retries_it_goes_on_and_finds_the_map():
    async with game(MenuScreen, one_step=True, motion=False) as g:
        await g.press("enter")
        await g.sees("hints left")
        session, plan = g.session, g.app.screen.local_player.plan
        await run_the_stage(session)
        await g.sees("Next: 1.2 Left or right")
        assert "1st on the board" in g.text
        assert plan.ghost.standing == session.results.standings[0]
        await g.press("c")
        await g.sees("Copied")
        assert g.app.clipboard == session.your_run.share and "http" not in g.app.clipboard

        await g.press("escape", "enter", "enter")
        await eventually(lambda: session.race)
        assert (session.room.settings.stage, plan.ghost) == ("left-or-right", None)
        dropped = session.race
        await g.press("r", "r", "r")
        await eventually(lambda: session.race not in (None, dropped))

        await g.press("escape")
        await g.sees("Chapters")
        await g.sees("1.2 Left or right")
        await g.press("down")
        await g.sees("Closed")
        assert "Enter race" not in g.text


async def test_a_pasted_line_is_a_challenge_that_shows_no_maze_and_then_says_who_won(start_site):
    site = await start_site(public_url="http://mazes.example")
    async with playing(lambda to: to.stage(site.url, SHORTEST_STAGE.id)) as (_, bob):
        await run_the_stage(bob.session)
        line = bob.session.your_run.share.replace("http://mazes.example", site.url)
    async with game(JoinScreen, one_step=True, motion=False) as g:
        g.app.screen.query_one("Input").value = line
        await g.press("enter")
        await g.sees("Beat Bob's")
        assert "@@" not in g.text
        await g.press("enter")
        await g.sees("hints left")
        await g.press("space")
        await run_the_stage(g.session)
        await g.sees("Board, 1 player")
        assert g.session.results.stage.id == SHORTEST_STAGE.id
        assert any(it in g.text for it in ("behind Bob", "beat Bob by"))
        assert "Gold takes no hints." in g.text
        await eventually(lambda: g.app.screen.local_player.replay)
        await g.press("2", "1")
        await g.sees("No wrong turns!")


async def test_a_challenge_from_a_hosted_room_is_raced_on_this_machine():
    settings = FlatSettings(stage=SHORTEST_STAGE.id, countdown=0)
    async with playing(lambda to: to.host(settings, listen_on="127.0.0.1", port=0)) as (to, bob):
        await eventually(lambda: bob.session.room)
        bob.retry()
        await run_the_stage(bob.session)
        server = bob.plan.invite.server
        challenge = await Api(server).challenge(bob.session.results.race, None)
        plan = await to.challenge(server, challenge)
    assert (plan.key_scope, plan.ghost.rival) == (OWN_SERVERS, "Bob")


async def test_a_ghost_is_not_drawn_in_the_daily_try_that_counts():
    async with playing(lambda to: to.solo(FlatSettings(countdown=60))) as (_, player):
        player.plan.ghost = ghost_on("S.G", "RR", [100, 100])
        player.session.daily = Daily(today(), counts=True, streak=0)
        assert player.ghost_in_sight is None
        player.session.daily = Daily(today(), counts=False, streak=1)
        assert player.ghost_in_sight is player.plan.ghost


async def test_a_ghost_of_another_maze_is_dropped():
    async def find_room(launcher):
        plan = await launcher.solo(FlatSettings(countdown=0), maze_of("S....G"))
        plan.ghost = ghost_on("S.G", "RR", [100, 100])
        return plan

    async with playing(find_room) as (_, player):
        await eventually(lambda: player.session.race)
        assert player.plan.ghost is None


async def test_the_map_hosts_a_chapter_as_a_cup(monkeypatch):
    monkeypatch.setattr(Launcher, "campaign_on", AsyncMock(return_value=campaign_under_way()))
    monkeypatch.setattr(Launcher, "host", host := AsyncMock(side_effect=UserError("No port.")))
    async with game(CampaignScreen) as g:
        await g.sees("2.3 ")
        await g.press("2")
        await g.sees("as a cup")
        await g.press("down", "enter")
        await g.sees("No port.")
    (settings,) = host.call_args.args
    assert (settings.stage, settings.rounds) == (CHAPTERS[1].stages[0].id, 8)


def test_the_gap_is_from_when_the_ghost_first_came_as_near_with_its_hints():
    ghost = ghost_on("S..G", "RLRRR", [100, 100, 100, 100, 100], hints_at_ms=[350])
    times_ms = [ghost.time_to_match(state) for state in ghost.states]
    assert times_ms == [0, 100, 0, 100, 3400, 3500]


def test_the_next_stage_is_never_in_a_closed_chapter():
    last = StageSummary.of(CHAPTERS[0].stages[-1])
    closed, opened = campaign_with(*["bronze"] * 5), campaign_with(*["bronze"] * 6)
    assert place_after(closed, last).name.startswith("1.6")
    assert place_after(opened, last).name.startswith("2.1")
    assert [it.title for it in newly_open(closed, opened)] == ["Checkpoints"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        (f"http://a:1/races/{RACE}?racer=3", ("http://a:1", RACE, 3)),
        (f"Maze Race Snail: 4.54 s (https://a/b/races/{RACE}?racer=2).", ("https://a/b", RACE, 2)),
        (f"a/races/{RACE}", ("http://a", RACE, None)),
        ("http://a/rooms/ACDEFH", None),
    ],
)
def test_a_link_to_a_race_is_found_in_what_people_paste(typed, found):
    assert RaceLink.found_in(typed) == (found and RaceLink(*found))


def test_the_list_has_every_stage(capsys):
    assert cli.run(["campaign", "--list"]) == 0
    _, *rows = capsys.readouterr().out.splitlines()
    assert [row.split()[0] for row in rows] == list(STAGES)
    assert " ".join(rows[0].split()) == "first-steps 1 Corridors First steps 2.80 s 6.50 s 50.00 s"


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("campaign nowhere", "campaign --list"),
        ("play --stage nowhere", "campaign --list"),
        ("play --stage snail --size large", "its own maze"),
        ("host --host 127.0.0.1 --stage snail --fog 3", "its own maze"),
    ],
)
def test_a_stage_that_cannot_be_raced_is_refused(command, complaint, capsys):
    assert cli.run(command.split()) == 2
    assert complaint in capsys.readouterr().err
