from random import Random

import pytest

from mazerace import Maze, MazeError, shortest_path
from mazerace.bots.levels import LEVELS
from mazerace.bots.pilot import Pilot, piloted
from mazerace.pieces import Door
from mazerace.racing.course import Course
from mazerace.racing.race import Entrant, Race
from mazerace.racing.replay import disputes, read_replay
from mazerace.racing.rules import Refusal
from mazerace.settings.flat import FlatSettings
from mazerace.settings.modes import MODES
from mazerace_client.bots.arena import run_race
from tests.support.mazes import (
    ADA,
    BOB,
    CY,
    DOWN,
    RIGHT,
    generate_course,
    maze_of,
    race_on,
    replay_of,
    walk,
)

PIECE_MODES = ["doors", "portals", "ice", "gates"]
TWO_KEYS = """
    x.S.X.G
    ##.####
    Y.y####
"""
TRAP = """
    S....G
    #v####
    #.####
"""


def test_keys_are_each_racers_own():
    race = race_on(TWO_KEYS)
    walk(race, ADA, "LLRRRR")
    walk(race, BOB, "R")
    assert race.step(BOB, RIGHT, 1000) is Refusal.WALL
    assert [race.steps_left(who) for who in (ADA, BOB, CY)] == [2, 9, 8]


def test_a_hint_leads_to_the_key_and_through_a_portal():
    assert race_on(TWO_KEYS).hint(ADA, 0)[:3] == [(0, 1), (0, 0), (0, 1)]
    assert race_on("S.1#1..G").hint(ADA, 0) == [(0, 1), (0, 4), (0, 5), (0, 6), (0, 7)]


def test_the_referee_holds_a_racer_to_a_slide_which_the_goal_ends():
    race = race_on("S~~~G~~ .......")
    walk(race, ADA, "R")
    assert race.step(ADA, DOWN, 200) is Refusal.WALL
    walk(race, ADA, "RRR", start_ms=200)
    assert race.standings()[0].finished


def test_a_maze_with_a_trap_can_be_solved_but_not_raced():
    assert len(shortest_path(maze_of(TRAP))) == 6
    with pytest.raises(MazeError, match="gets to 1,1 can never finish"):
        Course.on(maze_of(TRAP))


def test_a_key_behind_its_own_door_leaves_no_path():
    assert shortest_path(maze_of("S.X.x.G")) is None


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ({"doors": [Door((0, 1), (1, 1))]}, "key.*1,1"),
        ({"portals": [((0, 1), (0, 1))]}, "portal 0,1 needs a tile of its own"),
        ({"ice": [(0, 3)]}, "ice 0,3 needs a tile of its own"),
        ({"ice": [(7, 7)]}, "7,7"),
    ],
)
def test_a_piece_out_of_place_is_refused_with_its_position(pieces, words):
    with pytest.raises(MazeError, match=words):
        Maze([[0, 0, 0, 0], [1, 1, 1, 1]], (0, 0), (0, 3), **pieces)


@pytest.mark.parametrize(
    ("drawing", "route", "faults"),
    [
        (TWO_KEYS, "LLRRRRRR", []),
        (TWO_KEYS, "DDUULLRRRRRR", [("the triangle key, which wasn't needed,", 4)]),
        (TWO_KEYS, "RLLLRRRRRR", [("going to the round door without its key", 2)]),
        ("..1#1.S...G", "LLLRRRRRRR", [("portal 1", 6)]),
        (".<S...G .#.#### ...####", "LLDDRRUURRRR", [("the way through a gate", 8)]),
        (".>..S...G", "LLRRRRRR", [("going to a gate that points the other way", 4)]),
        ("~~S~~~G", "LLRRRRRR", [("a wrong slide", 4)]),
        ("..S.>.G", "LRRRRR", [("", 2)]),
    ],
)
def test_the_review_speaks_of_the_plan(drawing, route, faults):
    race = race_on(drawing)
    walk(race, ADA, route)
    review, time_ms = race.reviews()[ADA], race.racers[ADA].time_ms
    assert [(it.plan, it.steps) for it in review.wrong_turns] == faults
    assert review.par_ms + review.wrong_turns_ms + review.still_ms == time_ms


@pytest.mark.parametrize("mode", PIECE_MODES)
def test_bots_always_finish_and_the_better_ones_plan_better(mode):
    settings, steps = MODES[mode].applied_to(FlatSettings()), dict.fromkeys(LEVELS, 0)
    shortest = 0
    for seed in range(15):
        course = generate_course(settings, seed)
        shortest += course.shortest
        for name, level in LEVELS.items():
            race = Race(course, settings, [Entrant(ADA, "Ada")])
            run_race(race, {ADA: piloted(level)(15, seed)})
            assert race.standings()[0].finished
            steps[name] += race.standings()[0].steps
    assert shortest < steps["hard"] < steps["medium"] < steps["easy"]


@pytest.mark.parametrize("mode", PIECE_MODES)
def test_a_replay_among_pieces_verifies(mode):
    settings = MODES[mode].applied_to(FlatSettings())
    race = Race(course := generate_course(settings, 1), settings, [Entrant(ADA, "Ada")])
    run_race(race, {ADA: Pilot(LEVELS["easy"], 15, Random(1), course.steps_left)})
    replay = read_replay(replay_of(race).encode())
    assert replay.maze.to_maze() == course.maze
    assert disputes(replay) == [] and replay.standings[0].finished
