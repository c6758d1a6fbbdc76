import json

import numpy as np
import pytest
from textual.app import App

from mazerace.generators.recipe import Recipe
from mazerace.movement.rule import Movement
from mazerace.movement.steps_left import shortest_path
from mazerace.pieces import RULES
from mazerace.settings.flat import FlatSettings
from mazerace.settings.modes import MODES
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.race.rival import Rival
from mazerace_client.core.stored.profile import Profile
from mazerace_client.tui import palette
from mazerace_client.tui.maze_look import MazeLook, walls_drawn
from mazerace_client.tui.menu import MenuScreen
from mazerace_client.tui.replay import ReplayScreen
from mazerace_client.tui.widgets.minimap import Minimap
from tests.support.mazes import ADA, BOB, maze_of, race_on, replay_of, walk
from tests.support.network import eventually
from tests.support.screens import game

AT_ONCE = FlatSettings(countdown=0, pace=30)
DOOR = """
    #########
    #y.S.Y.G#
    #########
"""
PORTALS = """
    ###########
    #1.S.2#2.G#
    ###########
    #1..#######
    ###########
"""
EVERY_PIECE = "SxXyYzZ11223344<>^v~C.G"


@pytest.fixture
def no_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")


def solo(drawing, settings=AT_ONCE):
    return lambda launcher: launcher.solo(settings, maze_of(drawing))


async def run(g, *keys):
    for key in keys:
        await g.press(key)
        await eventually(lambda: not g.session.race or not g.session.race.runner.busy)


def places_of(g, *glyphs):
    """Where each first shows between the line above the maze and the lines below it."""
    lines = list(enumerate(g.text.splitlines()))[1:-2]
    return [next((y, line.index(it)) for y, line in lines if it in line) for it in glyphs]


def test_without_colour_no_piece_looks_like_another_or_like_a_racer():
    maze = maze_of(EVERY_PIECE)
    look = MazeLook(maze, no_color=True)
    glyphs = {look.at((0, col)).text for col in range(maze.width)}
    assert len(glyphs) == len(set(EVERY_PIECE))
    racers = [palette.YOU, palette.GHOST, *map(palette.rival, range(64))]
    assert glyphs.isdisjoint(it.text for it in racers)
    assert look.at(maze.ice[0], palette.TRAIL).text != palette.TRAIL.text


async def test_a_locked_door_names_its_key_and_opens_once_that_is_held():
    async with game(find_room=solo(DOOR)) as g:
        await g.sees("Keys ○ ")
        await run(g, "right")
        await g.sees("Locked: it needs the round key ●¬")
        await g.sees("@@●●")
        await run(g, "left")
        await g.sees("Keys ●¬")
        await g.sees("○○")
        assert g.text.count("●") == 1 and "Locked" not in g.text
        await g.press("question_mark")
        await g.sees(RULES["doors"])


async def test_pressing_against_a_gate_says_that_it_is_one_way():
    async with game(find_room=solo("S<..G .###. .....")) as g:
        await g.sees("@@←←")
        await g.press("right")
        await g.sees("One way only")


async def test_a_jump_marks_both_ends_for_a_moment_and_the_view_goes_with_it(no_colour):
    far = "#" * 60
    drawing = f"####{far}######## #S.1{far}1.....G# ####{far}########"
    async with game(find_room=solo(drawing)) as g:
        await g.sees("G→")
        await run(g, "right")
        await g.sees("Came through Ω1")
        await g.sees("▒▒@@          ▀▄")
        await g.sees("██@@          ▀▄")
        await g.sees("1←")


async def test_a_hint_goes_on_beyond_a_portal_and_marks_both_of_its_ends():
    async with game(find_room=solo("S..1#1...G")) as g:
        await g.sees("hints left")
        await g.press("space")
        await g.sees("@@••••Ω1  Ω1••")
        assert {(0, 3), (0, 5)} <= g.session.race.hinted


async def test_a_slide_leaves_a_trail_on_the_ice(no_colour):
    async with game(find_room=solo("S~~~.. ####.G")) as g:
        await g.sees("@@░░░░░░")
        await run(g, "right")
        await g.sees("S ░·░·░·")


async def test_the_review_shows_which_way_each_slide_sets_off(no_colour):
    async with game(find_room=solo("S~~ ##~ ##G")) as g:
        await g.sees("hints left")
        await run(g, "right", "down")
        await g.sees("Finished!")
        await g.press("1")
        await g.sees("S ░•░↓")


def test_a_rival_jumps_through_a_portal_and_does_not_walk_to_its_twin():
    rival = Rival(Movement(maze_of("S1...1G")), (0, 0), pace=15)
    rival.report((0, 6), now=0)
    assert [rival.shown(now) for now in (0, 0.1)] == [(0, 5), (0, 6)]


async def test_a_rival_on_a_key_does_not_hide_it_and_a_watcher_sees_what_they_hold(site):
    maze = {"rows": ["......"], "start": [0, 0], "goal": [0, 5]}
    code = await site.room(maze=maze | {"doors": [{"door": [0, 3], "key": [0, 1]}]})
    bob = await site.join(code, "Bob")
    async with game(find_room=lambda to: to.join(Invite(site.url, code))) as g:
        await g.sees("Bob")
        await bob.send("begin")
        await g.sees("hints left")
        await bob.send("move", seq=1, dir="right")
        await eventually(lambda: g.session.race.collected)
        await g.pilot.pause(0.2)
        await g.sees("@@<●  ●●")
    async with game(
        find_room=lambda to: to.join(Invite(site.url, code), watch=True), name="Cy"
    ) as g:
        await g.sees("following Bob   Keys ●¬")
        await g.sees("<>  ○○")


async def test_the_results_and_the_review_speak_of_the_plan_and_of_the_next_medal():
    async with game(find_room=solo(PORTALS, AT_ONCE.but(pace=15))) as g:
        await g.sees("hints left")
        await g.press("space")
        await run(g, "left", "right", "left", "right", "6")
        await g.sees("Finished!")
        await g.sees("Portal 1 cost 8 steps.")
        await g.sees(" points away.")
        await g.press("1")
        await g.sees(">1 Portal 1 cost 8 steps, 0.5")
        await g.sees("Ω2  Ω2")


async def test_a_replay_opens_the_doors_of_the_racer_that_it_follows():
    race = race_on(DOOR)
    walk(race, ADA, "LLRRRRRR")
    walk(race, BOB, "R")
    async with game(lambda: ReplayScreen(replay_of(race))) as g:
        await g.press("end")
        await g.sees("○○")
        await g.sees("Keys ●¬")
        await g.press("tab", "tab")
        await g.sees("@@●●")


async def test_the_minimap_shows_each_piece_by_its_shape(no_colour):
    maze = maze_of("SxX>1~1.G")
    async with App().run_test() as pilot:
        await pilot.app.mount(minimap := Minimap())
        await pilot.pause()
        minimap.show(maze, shortest_path(maze), None, [])
        assert minimap.render_line(0).text.rstrip() == "@●●→1░1•@"


async def test_the_countdown_shows_the_ends_where_they_will_be():
    settings = MODES["sprint"].applied_to(AT_ONCE).but(countdown=1.5, seed=3)
    async with game(find_room=lambda to: to.solo(settings)) as g:
        await g.sees("· · · ")
        lines = g.text.splitlines()
        await g.sees("hints left")
        await g.sees("▀▄")
        ends = places_of(g, "@@", "▀▄")
        assert [lines[y][x : x + 2] for y, x in ends] == ["@@", "▀▄"]


async def test_a_rule_is_told_in_the_first_countdown_only():
    async with game(find_room=solo(DOOR, AT_ONCE.but(countdown=30))) as g:
        await g.sees(RULES["doors"])
    assert Profile.load().pieces_met == ("doors",)

    def knowing_doors(launcher):
        launcher.profile.pieces_met = Profile.load().pieces_met
        return launcher.solo(AT_ONCE.but(countdown=30), maze_of("SxX~~.G"))

    async with game(find_room=knowing_doors) as g:
        await g.sees(RULES["ice"])
        assert RULES["doors"] not in g.text


async def test_a_rule_that_there_was_no_time_to_read_is_not_counted_as_told():
    async with game(find_room=solo(DOOR, AT_ONCE.but(countdown=0.3))) as g:
        await g.sees("hints left")
        assert g.app.launcher.profile.pieces_met == ()


def test_a_profile_from_before_pieces_opens_whole(home):
    home.mkdir()
    stored = {"name": "Zoë", "server": "http://host:1", "is_name_chosen": True}
    (home / "profile.json").write_text(json.dumps(stored))
    Profile.load().meet_pieces(["ice"])
    assert Profile.load() == Profile(**stored, pieces_met=("ice",))


def test_the_outside_of_a_shape_is_empty_but_a_rock_by_the_border_makes_no_gap():
    heart = Recipe(shape="heart", seed=1).make()
    rock = maze_of("####### #S###G# #.....# #######")
    for maze in (heart, rock, maze_of("S.G")):
        look = MazeLook(maze, no_color=True)
        drawn = [look.at(tile).text == "██" for tile in np.ndindex(maze.walls.shape)]
        assert drawn == walls_drawn(maze.walls).ravel().tolist()
    assert not walls_drawn(heart.walls)[-1, 0]
    assert (walls_drawn(rock.walls) == rock.walls).all()


async def test_the_menu_offers_every_mode_in_full():
    async with game(MenuScreen) as g:
        await g.press("down")
        for mode in list(MODES.values())[2:]:
            await g.press("right")
            await g.sees(mode.about)


async def test_the_lobby_offers_every_setting_of_a_maze():
    async with game(find_room=lambda to: to.host(AT_ONCE, listen_on="127.0.0.1", port=0)) as g:
        await g.sees("More settings")
        await g.press("up", "right", *["down"] * 11)
        for label in ("Shape", "Start and goal", "Doors", "Portal pairs", "Gates", "Ice"):
            await g.sees(f" {label}")
