"""The screens around a race, colour for colour."""

from datetime import UTC, date, datetime
from unittest.mock import AsyncMock

import pytest

from mazerace.settings.modes import USUAL
from mazerace.wire.api import Calendar, DayEntry, RaceEntry
from mazerace_client.tui.menu import MenuScreen
from mazerace_client.tui.menu_cards import PlayerSummary
from mazerace_client.tui.workshop.screen import WorkshopScreen
from tests.support.campaign import campaign_under_way
from tests.support.mazes import generate_course, with_detours
from tests.support.screens import game
from tests.support.snapshots import matches_snapshot, room_as_told
from tests.support.table import Table

pytestmark = pytest.mark.parametrize("size", [(80, 24), (120, 35), (200, 50)], ids=str)


@pytest.fixture(autouse=True)
def colours(home, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("COLORTERM", raising=False)


def regular_player():
    day, when = date(2026, 12, 26), datetime(2026, 12, 25, tzinfo=UTC)
    bests = {
        mode: RaceEntry("0" * 16, when, "", "Ada", 1, 4, 9000, score, mode, medal)
        for mode, score, medal in [("Sprint", 702, "gold"), ("Classic", 561, "silver")]
    }
    today = DayEntry(day, "39×21 hard, 3 doors", None)
    return PlayerSummary(Calendar(day, True, 6, 9, [today]), bests, campaign_under_way())


def room_of_four(raced):
    table = Table(None, **vars(USUAL.but(countdown=0)))
    table.course = course = generate_course(USUAL, 4)
    names = "Ada", "Bob", "Cy", "Dorothea"
    racers = table.race(*names) if raced else [table.join(name) for name in names]
    routes = [with_detours(course, count) for count in (3, 5, 8)]
    for step in range(len(routes[-1]) if raced else 0):
        table.wait(0.11)
        for who, route in zip(racers, routes, strict=False):
            if step < len(route):
                table.step(who, route[step])
    table.wait(31)
    return table.inboxes[racers[0]]


async def test_the_menu(size, monkeypatch):
    monkeypatch.setattr(PlayerSummary, "on_this_machine", AsyncMock(return_value=regular_player()))
    async with game(MenuScreen, size=size) as g:
        await matches_snapshot(g, f"menu-{size[0]}x{size[1]}")


async def test_the_lobby(size):
    async with room_as_told(room_of_four(raced=False), size) as g:
        await matches_snapshot(g, f"lobby-{size[0]}x{size[1]}")


async def test_the_results_and_the_review(size):
    async with room_as_told(room_of_four(raced=True), size) as g:
        await matches_snapshot(g, f"results-{size[0]}x{size[1]}")
        await g.press("1")
        await matches_snapshot(g, f"review-{size[0]}x{size[1]}")


async def test_the_workshop(size):
    maze = generate_course(USUAL, 4).maze
    async with game(lambda: WorkshopScreen(maze), size=size) as g:
        await matches_snapshot(g, f"workshop-{size[0]}x{size[1]}")
