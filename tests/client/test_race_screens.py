from decimal import Decimal
from time import monotonic

import msgspec
import pytest
import segno
from textual.app import App

from mazerace.racing.replay import read_replay
from mazerace.racing.review import review
from mazerace.settings.flat import FlatSettings
from mazerace.wire.to_client import Results, YourRun
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.core.stored.user_files import newest_replay
from mazerace_client.tui.room.qr import qr_lines
from mazerace_client.tui.room.report import Report
from mazerace_client.tui.widgets.minimap import Minimap
from mazerace_client.tui.widgets.tile_view import TileView
from tests.support.mazes import ADA, FORK, maze_of, race_on, replay_of, walk
from tests.support.network import Site, call_time, eventually
from tests.support.screens import game
from tests.support.table import Table

AT_ONCE = FlatSettings(countdown=0, pace=30)


def solo(drawing=FORK, settings=AT_ONCE):
    return lambda launcher: launcher.solo(settings, maze_of(drawing) if drawing else None)


async def run_until_still(g, key):
    await g.press(key)
    await eventually(lambda: not g.session.race or not g.session.race.runner.busy)


async def test_a_race_its_review_its_replay_and_its_ghost(home):
    async with game(find_room=solo()) as g:
        await g.sees("3 hints left")
        await g.press("space")
        await g.sees("2 hints left")
        assert "@@••••••••" in g.text
        for key in ("right", "s", "l", "right"):
            await run_until_still(g, key)
        await g.sees("Finished!")
        for part in ("Par, 6 steps", "1 wrong turn, 8 steps", "1 hint", "14/6", "first finish"):
            await g.sees(part)
        await g.sees("your detours")

        await g.press("1")
        await g.sees(">1 8 steps, 0.27 s")
        await eventually(lambda: list(home.glob("replays/*.json")))
        assert read_replay(newest_replay().read_bytes()).runs[0].route == "RRDDLLRRUURRDD"
        await g.press("escape", "2", "space", "home")
        await g.sees("0:00.0")
        await g.press("end")
        await g.sees(" end ")
        await g.press("escape", "3")
        await g.sees("() ghost")


async def test_the_default_maze_fits_whole_and_a_step_redraws_only_its_line(monkeypatch):
    async with game(find_room=solo(None, AT_ONCE.but(seed=4)), one_step=True) as g:
        await g.sees("hints left")
        await g.sees("▀▄")
        lines = g.text.splitlines()
        assert (lines[2].index("@@"), lines[20].index("▀▄")) == (2, 74)
        await g.press("down")
        await g.sees("S ")
        await eventually(lambda: g.session.race.elapsed_ms(monotonic()) > 1000)
        await eventually(lambda: "GO!" not in g.text)
        await g.pilot.pause(0.1)
        drawn, render_line = set(), TileView.render_line
        monkeypatch.setattr(
            TileView, "render_line", lambda view, y: drawn.add(y) or render_line(view, y)
        )
        await g.press("down")
        await g.sees("··")
        assert drawn == {2, 3}


async def test_a_large_maze_points_to_the_goal_scrolls_and_survives_resizing():
    junction_before_the_goal = "S" + "." * 58 + "G" + " " + "#" * 55 + ".####"
    async with game(find_room=solo(junction_before_the_goal), size=(40, 12)) as g:
        await g.sees("G→")
        await g.pilot.resize_terminal(30, 10)
        await g.sees("Too small")
        await g.pilot.resize_terminal(60, 20)
        await g.press("right")
        await g.sees("··@@      ▀▄")
        assert "S " not in g.text


async def test_without_colour_walls_are_glyphs(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with game(find_room=solo(settings=AT_ONCE.but(countdown=0.3))) as g:
        await g.sees("██@@        ██")
        styles = [segment.style for strip in g.strips for segment in strip if segment.style]
        assert all(
            colour is None or colour.is_default
            for it in styles
            for colour in (it.color, it.bgcolor)
        )


async def test_the_results_show_how_far_along_the_shortest_path_you_came(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    race = race_on("S.....G")
    walk(race, ADA, "RR")
    async with App().run_test() as pilot:
        await pilot.app.mount(minimap := Minimap())
        await pilot.pause()
        minimap.show(
            race.course.maze,
            race.course.steps_left.path(),
            review(race.course, 15, race.racers[ADA].run(), None),
            [(0, 0), (0, 1), (0, 2)],
        )
        assert minimap.render_line(0).text.rstrip() == "@••°°°@"


async def test_in_fog_only_what_was_seen_is_drawn():
    async with game(find_room=solo(settings=AT_ONCE.but(fog=2))) as g:
        await g.sees("@@    ░░░░░░")
        await run_until_still(g, "right")
        await g.sees("S ··@@    ░░")


async def test_hosting_shows_the_invite_and_names_as_typed():
    def host(launcher):
        return launcher.host(AT_ONCE, listen_on="127.0.0.1", port=0)

    async with game(find_room=host, name="[red]Ada[/]") as g:
        await g.sees("@@ [red]Ada[/]")
        assert str(g.session.invite) in g.text and "on this machine only" in g.text
        await g.press("right")
        await g.sees("pick the shortest")
        await g.press("down", "down", "down", "right")
        await g.sees("Snail  bot")
        assert "QR" not in g.text
        await g.press("4")
        await g.sees("2 in")
        await g.press("down", "enter")
        await g.sees("Remove from the room")
        await g.press("up", "enter")
        await g.sees("Remove Snail?")
        await g.press("down", "enter")
        await g.sees("Racers 1/8")
        await g.press("escape")
        await g.sees("More settings")


async def test_you_are_on_top_of_a_shared_tile_and_a_rematch_closes_what_is_open(site):
    code = await site.room()
    live, bob = site.rooms[code], await site.join(code, "[/]")
    async with game(find_room=lambda launcher: launcher.join(Invite(site.url, code))) as g:
        await g.sees("<> [/]")
        await bob.send("begin")
        await g.sees("hints left")
        maze_area = "\n".join(g.text.splitlines()[1:-2])
        assert "@@" in maze_area and "<>" not in maze_area
        call_time(live)
        await g.sees("You didn't finish")
        await g.press("question_mark")
        await bob.send("begin")
        await g.sees("hints left")


async def test_being_turned_away_ends_with_the_reason(site):
    code = await site.room(max_racers=1)
    await site.join(code)
    async with game(find_room=lambda launcher: launcher.join(Invite(site.url, code))) as g:
        await eventually(lambda: g.app.return_value)
    assert "full" in str(g.app.return_value)


async def test_a_corrupt_database_is_reported_but_the_game_goes_on(home):
    home.mkdir()
    (home / "records.sqlite3").write_text("Dear diary" * 99)
    async with game(find_room=solo(settings=AT_ONCE)) as g:
        await g.sees("database")
        await g.press("escape")
        await g.sees("hints left")
    assert (home / "records.sqlite3").read_text() == "Dear diary" * 99


@pytest.mark.parametrize(
    "invite",
    ["http://192.168.100.100:65535/rooms/ACDEFH", "https://example.org/games/maze/rooms/ACDEFH"],
)
def test_the_qr_code_is_the_invites_and_fits_the_terminal(invite):
    lines = qr_lines(invite)
    dark = [[symbol not in lit for symbol in line[3:-3]] for line in lines for lit in ("█▀", "█▄")]
    matrix = [list(map(bool, row)) for row in segno.make_qr(invite, error="l").matrix]
    assert dark[3 : 3 + len(matrix)] == matrix
    assert len(lines) <= 22


def test_the_breakdown_adds_up_as_shown():
    race = race_on(FORK)
    walk(race, ADA, "RRDURRDD", gap_ms=127)
    table = Table()
    table.walk(table.race("Ada")[0], "RRRRDD")
    results = msgspec.structs.replace(table.last(ADA, Results), standings=race.standings())
    lines = Report(
        results, ADA, YourRun(race.racers[ADA].run(), race.reviews()[ADA], None, None)
    ).breakdown(38)
    *parts, total = (Decimal(line.plain.split()[-2]) for line in lines)
    assert sum(parts) == total == Decimal("1.02")


async def test_a_host_with_guests_is_asked_before_quitting():
    async with game(find_room=lambda to: to.host(AT_ONCE, listen_on="127.0.0.1", port=0)) as g:
        await g.sees("Invite")
        invite = g.session.invite
        async with Site(int(invite.server.rpartition(":")[2])) as site:
            await site.join(invite.code, "Bob")
            await g.sees("Bob")
            await g.press("ctrl+c")
            await g.sees("ends the room for everyone")


@pytest.mark.parametrize("keys", ["6262", "вывы", "ВЫВЫ", "λξλξ", "גדגד"])
async def test_other_layouts_and_the_number_pad_steer(keys):
    async with game(find_room=solo("S.# #.. ##G"), one_step=True) as g:
        await g.sees("hints left")
        await g.press(*keys)
        await g.sees("rematch")


async def test_a_ghost_is_raced_by_its_time_limit_and_our_countdown():
    race = race_on(FORK, time_limit=42, hints=1)
    ghost = RecordedRun.all_in(replay_of(race))[0]
    async with game(find_room=lambda to: to.against(ghost, race.rules, countdown=0)) as g:
        await g.sees("1 hint left")
        assert (g.session.race.ends_at_ms, g.session.room.settings.countdown) == (42_000, 0)


async def test_checkpoints_show_and_a_racer_at_the_goal_too_early_is_told():
    async with game(find_room=solo("S..G..C")) as g:
        await g.sees("1 to touch")
        await run_until_still(g, "right")
        await g.sees("Not yet!")
        await run_until_still(g, "6")
        await g.sees("now the goal!")
        await g.press("left")
        await g.sees("9/9")
