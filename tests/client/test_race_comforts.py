"""The race's size, its restart and hint keys, its themes, and terminals that can show less."""

import json
import signal

import pytest
from textual.app import App
from textual.geometry import Size

from mazerace.generators.recipe import Recipe
from mazerace.grid import Direction
from mazerace.settings.flat import FlatSettings
from mazerace.wire.to_client import Error, Hint, Layout, Start
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.race.lead import Lead
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.core.stored.profile import Profile
from mazerace_client.tui import palette
from mazerace_client.tui.large_tiles import enlarged
from mazerace_client.tui.maze_look import MazeLook
from mazerace_client.tui.room import race as race_module
from mazerace_client.tui.room.race_layout import layout_for
from mazerace_client.tui.widgets.minimap import Minimap
from tests.support.mazes import FORK, maze_of
from tests.support.network import eventually
from tests.support.processes import Terminal, posix_only
from tests.support.screens import game

AT_ONCE = FlatSettings(countdown=0, pace=30)


def solo(drawing=FORK, settings=AT_ONCE):
    return lambda launcher: launcher.solo(settings, maze_of(drawing))


def corridor_race():
    layout = Layout(start=(0, 0), goal=(0, 9), width=10, height=1, rows=["." * 10])
    start = Start(15, layout, [1], None, 0, 60_000, 3, 0, 0, "a" * 12, "", ())
    return RaceState(start, 1, now=0, one_step=False)


@pytest.mark.parametrize(
    ("maze", "terminal", "scale", "has_panel", "has_map"),
    [
        ((21, 39), (80, 24), 1, False, False),
        ((21, 39), (120, 35), 1, True, False),
        ((21, 39), (160, 50), 2, False, False),
        ((21, 39), (200, 50), 2, True, False),
        ((15, 21), (200, 50), 3, True, False),
        ((201, 201), (60, 20), 1, False, False),
        ((201, 201), (80, 24), 1, False, True),
        ((201, 201), (200, 50), 1, True, True),
    ],
)
def test_the_maze_grows_and_the_panel_takes_what_is_left(maze, terminal, scale, has_panel, has_map):
    layout = layout_for(maze, Size(*terminal))
    assert (layout.scale, layout.has_panel, layout.has_map) == (scale, has_panel, has_map)


@pytest.mark.parametrize("scale", [2, 3])
def test_large_tiles_fill_their_square_and_differ_without_colour(scale):
    maze = maze_of("SxXyYzZ11223344<>^v~C.G")
    look = MazeLook(maze, no_color=True)
    tiles = {look.at((0, col)) for col in range(maze.width)}
    tiles |= {
        palette.YOU,
        palette.GHOST,
        palette.TRAIL,
        palette.HINT,
        *map(palette.rival, range(64)),
    }
    pictures = {
        tuple("".join(part.text for part in line) for line in enlarged(tile, None, scale))
        for tile in tiles
    }
    assert len(pictures) == len(tiles)
    assert {tuple(map(len, picture)) for picture in pictures} == {(2 * scale,) * scale}


async def test_resizing_in_mid_race_keeps_your_place():
    async with game(find_room=solo(), one_step=True) as g:
        await g.sees("hints left")
        await g.press("right", "right")
        await g.sees("S ··@@")
        for size, you in (((200, 50), "▐█@@█▌"), ((120, 35), "▟@@▙"), ((80, 24), "S ··@@")):
            await g.pilot.resize_terminal(*size)
            await g.sees(you)


def test_a_hint_is_not_bought_again_until_it_has_come_and_the_racer_has_moved():
    race = corridor_race()
    assert race.ask_hint(now=1) and not race.ask_hint(now=5)
    race.apply(Hint([(0, 1)], 2), now=5)
    assert not race.ask_hint(now=9)
    race.runner.press(Direction.RIGHT, now=9)
    race.advance(now=9)
    assert race.ask_hint(now=9)


def test_a_double_press_buys_one_hint_even_on_the_run():
    race = corridor_race()
    race.runner.press(Direction.RIGHT, now=1)
    assert race.ask_hint(now=1)
    race.apply(Hint([(0, 1)], 2), now=1)
    assert race.advance(now=1.2) and not race.ask_hint(now=1.2)


def test_no_step_follows_a_restart_unless_it_is_refused():
    race = corridor_race()
    assert race.ask_restart() and not race.ask_restart()
    race.runner.press(Direction.RIGHT, now=1)
    assert not race.advance(now=1)
    race.apply(Error("not_now", "No."), now=1)
    assert race.advance(now=1)


async def test_one_key_restarts_a_race_against_bots():
    async with game(find_room=lambda to: to.solo(AT_ONCE.but(pace=1), bots=["snail"])) as g:
        await g.sees("r restart")
        await g.press("space", "space")
        await g.sees("2 hints left")
        first = g.session.race
        await g.press("r")
        await g.sees("3 hints left")
        assert g.session.race.start.race != first.start.race and first.hints_left == 2


async def test_a_race_with_another_person_has_no_restart(site):
    code = await site.room()
    bob = await site.join(code, "Bob")
    async with game(find_room=lambda to: to.join(Invite(site.url, code))) as g:
        await g.sees("Bob")
        await bob.send("begin")
        await g.sees("Space hint")
        assert "restart" not in g.text


async def test_a_key_in_the_finish_reaches_the_results_and_the_next_race_shows_the_best(
    monkeypatch,
):
    monkeypatch.setattr(race_module, "FINISH_SECONDS", 600)
    async with game(find_room=solo("S.#.. #...G"), size=(120, 35), one_step=True) as g:
        await g.sees("No best time yet")
        await g.press("right", "down", "l", "6", "d")
        await eventually(lambda: g.session.results and g.session.results.saved)
        await g.sees("Finished in")
        await g.press("enter")
        await g.sees("│ Best ")


def test_the_lead_changes_hands_only_when_it_is_held():
    lead = Lead()
    moments = [(0, 5, 6), (1, 5, 6), (2, 5, 5), (3, 5, 4), (3.1, 4, 4), (4, 4, 3), (5, 4, 3)]
    changes = [now for now, a, b in moments if lead.changes_hands({1: a, 2: b}, now)]
    assert (changes, lead.holder) == ([1, 5], 2)


async def test_a_theme_and_motion_chosen_in_a_race_show_at_once_and_are_remembered():
    async with game(find_room=solo()) as g:
        await g.sees("hints left")
        await g.press("t")
        await g.sees("Dusk")
        await g.press("left", "left", "down", "right", "escape")
        await g.sees("│ @@")
    assert (Profile.load().theme, Profile.load().motion) == ("thin", False)


async def test_a_theme_from_a_later_release_is_the_usual_one(home):
    home.mkdir()
    (home / "profile.json").write_text(json.dumps({"name": "Ada", "theme": "later"}))

    def with_stored_profile(launcher):
        launcher.profile = Profile.load()
        return solo()(launcher)

    async with game(find_room=with_stored_profile) as g:
        await g.sees("hints left")
        await g.press("t")
        await g.sees("Dusk")


async def test_a_large_mazes_thumbnail_is_an_outline_and_no_slab(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with App().run_test(size=(40, 20)) as pilot:
        await pilot.app.mount(minimap := Minimap())
        minimap.styles.height = 20
        await pilot.pause()
        minimap.show(Recipe(width=199, height=199, seed=1).make(), [], None, [])
        assert minimap.render_line(10).text == "█" + " " * 38 + "█"


@posix_only
def test_walls_show_on_the_linux_console():
    with Terminal("play", "--countdown", "0", TERM="linux") as terminal:
        terminal.wait_for(lambda: terminal.screen.buffer[1][0].bg == "blue")
        lines = terminal.screen.buffer.values()
        assert not any("bright" in char.bg for line in lines for char in line.values())


@posix_only
def test_exported_columns_and_lines_do_not_freeze_the_size():
    with Terminal("play", "--countdown", "0", COLUMNS="80", LINES="24") as terminal:
        terminal.wait_for("hints left")
        terminal.screen.resize(50, 200)
        terminal._set_size(200, 50)
        terminal.process.send_signal(signal.SIGWINCH)
        terminal.wait_for("▟@@▙")


def test_thin_walls_go_round_a_rock_in_a_corner():
    look = MazeLook(maze_of("###### ##S..# #..#G# ######"), no_color=True, has_thin_walls=True)
    rows = ["".join(look.at((row, col)).text for col in range(2)) for row in range(2)]
    assert rows == ["  ╭─", "╭─╯ "]
