from datetime import date
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazerace import MazeError, generate
from mazerace.racing.course import Course, course_from
from mazerace.racing.medals import medal, medal_scores
from mazerace.racing.rules import Refusal
from mazerace.racing.score import score
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import DailyMaze
from mazerace.settings.groups import MazeSettings
from tests.support.mazes import (
    ADA,
    BOB,
    CY,
    FORK,
    FORK_ROUTE,
    LEFT,
    RIGHT,
    UP,
    generate_course,
    maze_of,
    race_on,
    walk,
)

CORRIDOR = "S" + "." * 98 + "G"


def burst(race, at_ms):
    return sum(race.step(ADA, RIGHT, at_ms) is None for _ in range(40))


def test_a_step_into_a_wall_leaves_the_racer_in_place():
    race = race_on(FORK)
    assert race.step(ADA, UP, 1000) is Refusal.WALL
    assert race.racers[ADA].state.tile == (1, 1)


def test_off_the_grid_is_wall():
    assert race_on(CORRIDOR).step(ADA, LEFT, 1000) is Refusal.WALL


def test_the_budget_starts_at_two_steps_and_fills_at_pace():
    race = race_on(CORRIDOR, pace=10)
    assert [burst(race, at_ms) for at_ms in (0, 99, 100, 500)] == [2, 0, 1, 4]
    assert race.step(ADA, RIGHT, 500) is Refusal.TOO_FAST


def test_the_budget_saves_one_seconds_worth():
    assert burst(race_on(CORRIDOR, pace=10), 60_000) == 10


def test_a_perfect_run_scores_1000_and_is_never_timed_below_pace():
    race = race_on(FORK, pace=10)
    walk(race, ADA, FORK_ROUTE, gap_ms=80)
    assert (race.standings()[0].time_ms, race.standings()[0].score) == (600, 1000)
    assert race.step(ADA, UP, 5000) is Refusal.NOT_RACING


@pytest.mark.parametrize(("lag_ms", "time_ms"), [(0, 1200), (200, 1000), (900, 950)])
def test_the_round_trip_is_taken_off_up_to_250_ms(lag_ms, time_ms):
    race = race_on(FORK)
    walk(race, ADA, FORK_ROUTE, gap_ms=200, lag_ms=lag_ms)
    assert race.racers[ADA].time_ms == time_ms


def test_a_hint_is_the_next_twelve_steps_and_costs_three_seconds():
    race = race_on(CORRIDOR, hints=2)
    assert race.hint(ADA, 0) == [(0, col) for col in range(1, 13)]
    walk(race, ADA, "R" * 97)
    assert race.hint(ADA, 9700) == [(0, 98), (0, 99)]
    assert race.hint(ADA, 9700) is None
    walk(race, ADA, "RR", start_ms=9700)
    assert race.racers[ADA].time_ms == 9900 + 6000


def test_places_go_by_time_with_penalties_then_by_nearness_to_the_goal():
    race = race_on(FORK)
    race.hint(ADA, 0)
    walk(race, ADA, FORK_ROUTE)
    walk(race, CY, FORK_ROUTE, gap_ms=300)
    assert [standing.name for standing in race.standings()] == ["Cy", "Ada", "Bob"]

    race = race_on(FORK)
    walk(race, ADA, "RRDDLL")
    walk(race, CY, "R")
    assert [(it.name, it.score, it.time_ms) for it in race.standings()] == [
        ("Cy", 0, None),
        ("Bob", 0, None),
        ("Ada", 0, None),
    ]


def test_the_others_have_thirty_seconds_after_the_first_finish():
    race = race_on(FORK)
    walk(race, ADA, FORK_ROUTE)
    assert race.step(BOB, RIGHT, 30_600) is None
    assert race.step(BOB, RIGHT, 30_601) is Refusal.NOT_RACING


@given(st.integers(0, 10**6), st.integers(0, 5000), st.integers(0, 5000), st.integers(0, 50))
def test_an_extra_step_or_second_never_raises_the_score(late_ms, extra, later_ms, more):
    points = score(4000 + late_ms, 4000, 60 + extra, 60)
    assert 0 <= score(4000 + late_ms + later_ms, 4000, 60 + extra + more, 60) <= points <= 1000


def test_the_worked_example_in_the_docs():
    assert score(time_ms=15_000, par_ms=4667, steps=82, shortest=70) == 515


def medal_for(points, hints=0, right=8, **settings):
    run = SimpleNamespace(score=points, hints=hints)
    return medal(medal_scores(MazeSettings(**settings)), run, 8, right)


def test_medals_go_by_score():
    medals = [medal_for(points) for points in (379, 380, 520, 649, 650)]
    assert medals == [None, "bronze", "silver", "silver", "gold"]


def test_gold_also_takes_reading_the_maze_unaided():
    assert medal_for(900, right=7) == "gold"
    assert medal_for(900, right=6) == "silver"
    assert medal_for(900, hints=1) == "silver"


def test_medals_take_less_by_the_piece_that_needs_most_thought():
    assert medal_for(400, checkpoints=4) == "bronze"
    assert medal_for(400, doors=3, ice=True) == "gold"


def test_a_room_races_the_maze_that_its_seed_generates():
    assert generate_course(FlatSettings(), 5).maze == generate(39, 21, seed=5)


@pytest.mark.parametrize("algorithm", ["rows", "scatter"])
def test_a_room_gets_a_solvable_maze_from_a_chancy_generator(algorithm):
    courses = [generate_course(FlatSettings(algorithm=algorithm), seed) for seed in range(30)]
    assert min(course.shortest for course in courses) >= 36 + 18


def test_or_a_clear_refusal():
    with pytest.raises(MazeError, match="lower the density"):
        generate_course(FlatSettings(algorithm="scatter", density=0.9), 1)
    with pytest.raises(MazeError, match="no path"):
        Course.on(maze_of("S...#G"))
    with pytest.raises(MazeError, match="less than 4 steps"):
        Course.on(maze_of("S.G"))


def test_a_days_maze_never_changes():
    assert course_from(DailyMaze(date(2026, 12, 25))).maze.fingerprint() == "78caf59aa481fbf2"
    assert (
        course_from(DailyMaze(date(2026, 12, 26))).maze
        != course_from(DailyMaze(date(2026, 12, 25))).maze
    )
