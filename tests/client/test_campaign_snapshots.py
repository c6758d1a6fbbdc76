"""The campaign's screens and the pages off the menu, colour for colour."""

from datetime import UTC, date, datetime
from unittest.mock import AsyncMock

import pytest

from mazerace.campaign.stages import STAGES, stage_maze
from mazerace.racing.course import Course
from mazerace.settings.flat import FlatSettings
from mazerace.wire.api import Calendar, Challenge, DayEntry, Page, RaceEntry, StageBoard
from mazerace_client.core.launcher import Launcher
from mazerace_client.core.network.api import Api
from mazerace_client.tui import daily
from mazerace_client.tui.campaign.map_screen import CampaignScreen
from mazerace_client.tui.challenge import ChallengeScreen
from mazerace_client.tui.join import JoinScreen
from mazerace_client.tui.records import RecordsScreen
from tests.support.campaign import campaign_under_way, campaign_with
from tests.support.mazes import with_detours
from tests.support.screens import game
from tests.support.snapshots import matches_snapshot, room_as_told
from tests.support.table import Table

every_size = pytest.mark.parametrize("size", [(80, 24), (120, 35), (200, 50)], ids=str)
DAY = date(2026, 12, 26)


def entry(rank, name="Ada", medal="gold"):
    when, time_ms = datetime(2026, 12, 25, tzinfo=UTC), 4500 + 20 * rank
    return RaceEntry(f"{rank:016x}", when, "", name, 1, 1, time_ms, 700, None, medal, rank=rank)


@pytest.fixture(autouse=True)
def records(home, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("COLORTERM", raising=False)
    monkeypatch.setattr(daily, "today", lambda: DAY)
    monkeypatch.setattr(Launcher, "private_server", AsyncMock(return_value="http://127.0.0.1:1"))
    leaders = [entry(rank, f"[b]Racer {rank}") for rank in range(1, 16)]
    medals = dict(zip(range(21, 27), ["gold", "silver", "bronze"] * 2, strict=True))
    days = [
        DayEntry(DAY.replace(day=n), "39×21 hard", entry(n, medal=medals[n]) if n > 20 else None)
        for n in range(1, 27)
    ]
    answers = {
        "campaign": campaign_under_way(),
        "stage_board": StageBoard(leaders, 15, 420, entry(317, medal="silver")),
        "calendar": Calendar(DAY, False, 6, 9, days, "Maze Race 2026-12-26", 12),
        "races": Page(leaders, 15),
        "ratings": Page([], None),
    }
    monkeypatch.setattr(Api, "_fetch", AsyncMock(side_effect=AssertionError("Not answered.")))
    for name, answer in answers.items():
        monkeypatch.setattr(Api, name, AsyncMock(return_value=answer))


@every_size
async def test_the_map(size):
    async with game(CampaignScreen, size=size) as g:
        await g.sees(" 317 Ada")
        await matches_snapshot(g, f"campaign-{size[0]}x{size[1]}")


@every_size
async def test_a_stages_results(size):
    table = Table(None, stage="snail", countdown=0)
    table.course = course = Course.on(stage_maze(STAGES["snail"]), None)
    (ada,) = table.race("Ada")
    for step in with_detours(course, 1):
        table.wait(0.11)
        table.step(ada, step)
    table.wait(1)
    before = campaign_with(*["gold"] * 5)
    async with room_as_told(table.inboxes[ada], size, solo=True, campaign=before) as g:
        await g.sees("Portals is open!")
        await matches_snapshot(g, f"stage-results-{size[0]}x{size[1]}")


async def test_a_challenge():
    challenge = Challenge(entry(1), FlatSettings(stage="snail"), None, "Snail", "")
    async with game(lambda: ChallengeScreen(None, challenge)) as g:
        await matches_snapshot(g, "challenge-80x24")


async def test_the_daily_calendar_and_its_line_to_share():
    async with game(daily.DailyScreen) as g:
        await matches_snapshot(g, "daily-80x24")
        await g.press("c")
        assert g.app.clipboard == "Maze Race 2026-12-26"


async def test_joining():
    async with game(JoinScreen) as g:
        g.app.screen.query_one("Input").cursor_blink = False
        await matches_snapshot(g, "join-80x24")


async def test_a_row_of_todays_board_is_a_challenge_and_not_a_replay(monkeypatch):
    challenge = Challenge(entry(1), FlatSettings(daily=True), DAY, "", "")
    monkeypatch.setattr(Api, "challenge", AsyncMock(return_value=challenge))
    async with game(RecordsScreen) as g:
        await g.press("left", "left")
        await matches_snapshot(g, "records-80x24")
        await g.press("enter")
        await g.sees("Beat Ada's 4.52 s")
