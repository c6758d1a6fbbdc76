import json
from pathlib import Path

import pytest

from mazerace.grid import Direction
from mazerace.movement.rule import Movement
from mazerace.racing.rules import Budget
from mazerace.wire.to_client import Layout
from mazerace_client.core.race.keyboard import Keyboard, Press
from mazerace_client.core.race.known_maze import KnownMaze
from mazerace_client.core.race.rival import Rival
from mazerace_client.core.race.runner import Runner
from tests.support.mazes import DOWN, LEFT, RIGHT, maze_of

CASES = json.loads((Path(__file__).parents[1] / "cases" / "movement.json").read_text())
CORRIDOR = ["S" + "." * 298 + "G"]


def known_maze_of(rows):
    drawn = maze_of(" ".join(rows).replace("?", "."))
    size, pieces = (drawn.width, drawn.height), drawn.pieces.piece_fields()
    maze = KnownMaze(Layout(drawn.start, drawn.goal, *size, drawn.rows(), **pieces))
    maze.known[:] = [[symbol != "?" for symbol in row] for row in rows]
    return maze


@pytest.mark.parametrize("case", CASES["steps"])
def test_known_answers_for_the_step_rule(case):
    maze = maze_of(" ".join(case["maze"]))
    assert list(Movement(maze).path_of(case["dir"][0].upper())[1]) == case["to"]


@pytest.mark.parametrize("case", CASES["walks"], ids=lambda case: case["rule"])
def test_known_answers_among_pieces(case):
    assert list(Movement(maze_of(" ".join(case["maze"]))).path_of(case["route"])[-1]) == case["to"]


@pytest.mark.parametrize("case", CASES["steering"], ids=lambda case: case["rule"])
def test_known_answers_for_steering(case):
    runner = Runner(
        known_maze_of(CASES["mazes"][case["maze"]]), pace=1, one_step=case.get("one_step", False)
    )
    now, route = 0, ""
    for word in case["script"].split():
        if not word.isdigit():
            runner.press(Direction(word.lstrip("~")), now, held=word.startswith("~"))
            continue
        for _ in range(int(word)):
            for move in runner.advance(now):
                route += move.dir.name[0]
                runner.confirm(move.seq, runner.position)
            now += 1
    assert route == case["route"]


def test_a_press_moves_the_racer_at_once_and_a_late_confirmation_does_not_pull_it_back():
    runner = Runner(known_maze_of(CORRIDOR), pace=10, one_step=False)
    runner.press(RIGHT, 5.0)
    assert len(runner.advance(5.0)) == 1 and runner.position == (0, 1)
    runner.advance(5.21)
    runner.confirm(1, (0, 1))
    assert (runner.position, runner.corrections) == ((0, 3), 0)


def test_a_slide_goes_on_after_a_reconnection():
    runner = Runner(known_maze_of(CASES["mazes"]["rink"]), pace=10, one_step=False)
    runner.resume(1, "R")
    assert [move.dir for now in range(5) for move in runner.advance(now)] == [RIGHT, RIGHT]


def test_a_rejection_replays_the_unconfirmed_steps_from_where_the_server_says():
    runner = Runner(known_maze_of(CORRIDOR), pace=10, one_step=False)
    runner.press(RIGHT, 0)
    runner.advance(0.21)
    runner.confirm(2, (0, 1))
    assert (runner.position, runner.corrections, runner.busy) == ((0, 2), 1, False)


@pytest.mark.parametrize("pace", [1, 2, 5, 15, 30])
@pytest.mark.parametrize("stall_ms", [100, 3000])
def test_an_honest_runner_never_overdraws_the_budget_however_its_steps_bunch(pace, stall_ms):
    runner, budget, in_flight = (
        Runner(known_maze_of(CORRIDOR), pace, one_step=False),
        Budget(pace),
        [],
    )
    runner.press(RIGHT, 2)
    for now_ms in range(2000, 9001, 10):
        in_flight += runner.advance(now_ms / 1000)
        while now_ms % stall_ms == 0 and in_flight:
            assert budget.spend(now_ms)
            runner.confirm(seq := in_flight.pop(0).seq, (0, seq))
    assert runner.position[1] >= (7 * pace - 1 if stall_ms == 100 else 4)


def test_in_fog_a_run_goes_on_once_the_way_is_revealed():
    maze = known_maze_of(CASES["mazes"]["misty junction"])
    runner = Runner(maze, pace=10, one_step=False)
    runner.press(RIGHT, 0)
    runner.advance(0.25)
    assert runner.position == (1, 3)
    maze.learn((1, 4), is_wall=True)
    assert [move.dir for move in runner.advance(0.26)] == [DOWN]


def presses(events, one_step=False):
    keyboard = Keyboard(one_step=one_step)
    made = [press for direction, at in events for press in keyboard.event(direction, at)]
    return [press.direction for press in made + keyboard.settle() if not press.held]


@pytest.mark.parametrize(("delay", "interval"), [(0.25, 0.033), (0.5, 0.09), (0.66, 0.04)])
def test_a_held_key_is_one_press(delay, interval):
    assert presses([(RIGHT, 0), *((RIGHT, delay + n * interval) for n in range(20))]) == [RIGHT]


def test_taps_of_one_key_are_each_a_press():
    assert presses([(RIGHT, 0), (RIGHT, 0.15), (RIGHT, 0.5), (DOWN, 0.55)]) == [RIGHT] * 3 + [DOWN]


def test_another_key_is_never_kept_back():
    keyboard = Keyboard(one_step=False)
    keyboard.event(RIGHT, 0)
    assert keyboard.event(LEFT, 0.3) == [Press(LEFT)]


def test_single_steps_typed_ahead_all_count():
    assert presses([(RIGHT, n * 0.01) for n in range(5)], one_step=True) == [RIGHT] * 5


def test_a_rival_walks_through_every_tile_of_a_late_tick():
    rival = Rival(Movement(known_maze_of(CORRIDOR)), (0, 0), pace=15)
    rival.report((0, 4), 0)
    assert list(dict.fromkeys(rival.shown(frame / 30)[1] for frame in range(9))) == [1, 2, 3, 4]
    rival.report((0, 90), 1)
    assert rival.shown(1) == (0, 90)
