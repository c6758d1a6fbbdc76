"""Small things on the terminal's screens: keys, marks, sizes, and what a room's state hides."""

import pytest

from mazerace.settings.flat import FlatSettings
from mazerace.wire.to_client import Results
from mazerace.wire.to_server import Begin
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.core.stored.kept_edits import keep_edits, kept_edits
from mazerace_client.local_player import LocalPlayer
from mazerace_client.tui.menu import MenuScreen
from mazerace_client.tui.replay import ReplayScreen
from mazerace_client.tui.room.report import Report
from mazerace_client.tui.widgets.minimap import Minimap
from mazerace_client.tui.widgets.tile_view import TileView
from mazerace_client.tui.workshop.canvas import Canvas
from mazerace_client.tui.workshop.screen import WorkshopScreen
from tests.support.mazes import (
    ADA,
    FORK,
    FORK_ROUTE,
    generate_course,
    maze_of,
    race_on,
    replay_of,
    walk,
    with_detours,
)
from tests.support.network import eventually
from tests.support.screens import game
from tests.support.snapshots import room_as_told
from tests.support.table import Table
from tests.support.workshop import canvas_of


def recorded_race():
    race = race_on(FORK)
    walk(race, ADA, FORK_ROUTE, gap_ms=5000)
    return replay_of(race)


def finished_alone(**settings):
    table = Table(**settings)
    table.walk(table.race("Ada")[0], FORK_ROUTE)
    return table


@pytest.fixture
def no_solo_start(monkeypatch):
    async def set_up(player):
        player.is_setting_up = False

    monkeypatch.setattr(LocalPlayer, "_set_up", set_up)


@pytest.mark.parametrize(("rounds", "is_offered"), [(1, True), (3, False)])
async def test_alone_there_is_no_chat_and_a_ghost_only_outside_a_cup(
    no_solo_start, rounds, is_offered
):
    table = finished_alone(**{"rounds": rounds} if rounds > 1 else {})
    async with room_as_told(table.inboxes[ADA], solo=True) as g:
        await g.sees("Esc leave")
        if not is_offered:
            await g.sees("round 1 of 3")
            await g.press("tab")
        await g.sees("1 review")
        assert ("3 ghost" in g.text) == is_offered and "chat" not in g.text.lower()


async def test_the_ghost_has_its_row_in_the_table(no_solo_start):
    ghost = RecordedRun.all_in(recorded_race())[0]
    async with room_as_told(finished_alone().inboxes[ADA], solo=True, ghost=ghost) as g:
        await g.sees("1 racer and a ghost")
        await g.sees("2 () ghost")
        assert g.text.index("1 @@ Ada") < g.text.index("2 () ghost")


async def test_each_race_ends_on_its_results_whichever_pane_was_left_open():
    table = finished_alone()
    async with room_as_told(table.inboxes[ADA]) as g:
        await g.sees("1 review")
        await g.press("tab")
        await g.sees("Racers 1/8")
        told = len(table.inboxes[ADA])
        table.send(ADA, Begin())
        table.wait(0.1)
        table.walk(ADA, FORK_ROUTE)
        for message in table.inboxes[ADA][told:]:
            g.session._receive(message)
        await g.sees("1 review")


def test_a_dead_heat_shares_a_rank_and_the_next_racer_is_third():
    table = Table()
    ada, bob, cy = table.race("Ada", "Bob", "Cy")
    for letter in FORK_ROUTE:
        table.wait(0.1)
        table.step(ada, letter)
        table.step(bob, letter)
    table.walk(cy, FORK_ROUTE)
    reports = [Report(table.last(who, Results), who, None) for who in (ada, bob, cy)]
    assert [it.verdict() for it in reports] == ["A dead heat!", "A dead heat!", "You came 3rd"]
    assert [rank for rank, _ in reports[0].finishers()] == [1, 1, 3]


async def test_the_map_of_a_large_maze_numbers_its_wrong_turns():
    table = Table(None)
    table.course = generate_course(FlatSettings(width=99, height=99), 4)
    table.walk(table.race("Ada")[0], with_detours(table.course, 3))
    async with room_as_told(table.inboxes[ADA]) as g:
        await g.sees("3 wrong turns")
        minimap = g.app.screen.query_one(Minimap)

        def digits():
            lines = (minimap.render_line(y).text for y in range(minimap.size.height))
            return sorted(filter(str.isdigit, "".join(lines)))

        await eventually(lambda: digits() == ["1", "2", "3"])


async def test_a_narrow_line_of_keys_keeps_the_way_out():
    async with room_as_told(finished_alone().inboxes[ADA], (60, 20)) as g:
        await g.sees("Enter rematch")
        await g.sees("Esc leave  ? help")


async def test_restart_and_theme_work_in_a_russian_layout():
    settings = FlatSettings(countdown=0)
    async with game(find_room=lambda to: to.solo(settings, maze_of(FORK))) as g:
        await g.sees("r restart")
        first = g.session.race
        await g.press("\N{CYRILLIC SMALL LETTER KA}")
        await eventually(lambda: g.session.race not in (None, first))
        await g.sees("r restart")
        await g.press("\N{CYRILLIC SMALL LETTER IE}")
        await g.sees("Motion")


async def test_the_theme_key_works_during_the_finish(monkeypatch):
    monkeypatch.setattr("mazerace_client.tui.room.race.FINISH_SECONDS", 600)
    settings = FlatSettings(countdown=0)
    async with game(find_room=lambda to: to.solo(settings, maze_of("S....G"))) as g:
        await g.sees("hints left")
        await g.press("right")
        await eventually(lambda: g.session.results)
        await g.press("t")
        await g.sees("Motion")


async def test_a_replay_grows_and_shrinks_with_the_terminal():
    async with game(lambda: ReplayScreen(recorded_race()), size=(200, 50)) as g:
        await g.sees("▐█@@█▌")
        await g.pilot.resize_terminal(80, 24)
        await eventually(lambda: "@@" in g.text and g.app.screen.query_one(TileView).scale == 1)


async def test_a_click_finds_its_tile_in_a_grown_workshop():
    async with game(lambda: WorkshopScreen(maze_of("S.... ..... ....G")), size=(200, 50)) as g:
        await g.sees("path: 6 steps")
        canvas = canvas_of(g)
        x, y = canvas.offset_of((1, 2))
        await g.pilot.click(canvas, (x + 5, y + 2))
        await eventually(lambda: canvas.draft.start == (1, 2))


@pytest.mark.parametrize("screen", [MenuScreen, lambda: WorkshopScreen(maze_of(FORK))])
async def test_thin_walls_are_drawn_outside_a_race_too(screen):
    async with game(screen, theme="thin") as g:
        await g.sees("╭────")


async def test_the_menu_offers_kept_edits_and_opens_them_in_the_workshop():
    keep_edits(maze_of(FORK), None)
    async with game(MenuScreen) as g:
        await g.sees("Unsaved edits to an untitled maze were kept")
        await g.press("enter")
        await g.sees("untitled*")
        assert g.app.screen.query_one(Canvas).draft.maze() == maze_of(FORK)
        assert kept_edits() is None


async def test_a_click_in_a_framed_menu_picks_the_line_under_it():
    async with game(MenuScreen, size=(120, 35)) as g:
        await g.sees("Next goal")
        y, line = next(it for it in enumerate(g.text.splitlines()) if "Settings" in it[1])
        await g.pilot.click(offset=(line.index("Settings"), y))
        await g.sees("Motion")
