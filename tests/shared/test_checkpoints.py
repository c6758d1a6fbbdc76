from itertools import pairwise, permutations

import networkx as nx
import pytest

from mazerace import Maze, MazeError, generate, shortest_path
from mazerace.files import read_maze, render
from mazerace.racing.course import Course
from mazerace.racing.replay import disputes, read_replay
from mazerace.settings.flat import FlatSettings
from mazerace.settings.modes import MODES
from tests.support.mazes import (
    ADA,
    BOB,
    CY,
    generate_course,
    graph_of,
    maze_of,
    race_on,
    replay_of,
    walk,
)

PAST_THE_GOAL = "C.S.G.C"


def steps_between(maze):
    graph = graph_of(maze)
    return {it: nx.shortest_path_length(graph, it) for it in (maze.start, *maze.checkpoints)}


@pytest.mark.parametrize("count", range(7))
@pytest.mark.parametrize("loops", [0, 0.5, 1])
def test_par_is_the_best_of_every_order(count, loops):
    for seed in range(5):
        maze = generate(15, 11, seed=seed, loops=loops, checkpoints=count)
        steps, path = steps_between(maze), shortest_path(maze)
        tours = ([maze.start, *order, maze.goal] for order in permutations(maze.checkpoints))
        assert len(path) - 1 == min(sum(steps[a][b] for a, b in pairwise(it)) for it in tours)
        assert len(maze.checkpoints) == count and set(maze.checkpoints) <= set(path)
        assert nx.is_path(graph_of(maze), path) and path[-1] == maze.goal


def test_going_to_the_nearest_checkpoint_often_loses():
    losses = 0
    for seed in range(60):
        maze = generate_course(MODES["treasure"].applied_to(FlatSettings()), seed).maze
        steps, left, here, total = steps_between(maze), set(maze.checkpoints), maze.start, 0
        while left:
            left.remove(nearest := min(sorted(left), key=steps[here].get))
            total, here = total + steps[here][nearest], nearest
        losses += total + steps[here][maze.goal] > len(shortest_path(maze)) - 1
    assert 35 < losses < 60


def test_a_tiny_maze_gets_as_many_as_fit():
    assert len(generate(5, 5, seed=1, checkpoints=6).checkpoints) == 5
    assert generate(3, 3, checkpoints=2).checkpoints == ()


def test_the_goal_counts_only_after_every_checkpoint():
    race = race_on(PAST_THE_GOAL)
    walk(race, ADA, "RRRRLL")
    assert race.racers[ADA].time_ms is None
    walk(race, ADA, "LLLLRRRR", start_ms=600)
    assert race.standings()[0].steps == 14 and race.course.shortest == 10
    assert [turn.steps for turn in race.reviews()[ADA].wrong_turns] == [4]


def test_a_hint_follows_the_tour_and_standings_go_by_what_is_left_of_it():
    race = race_on(PAST_THE_GOAL)
    walk(race, ADA, "RR")
    walk(race, BOB, "LL")
    assert [standing.id for standing in race.standings()] == [BOB, CY, ADA]
    assert [col for _, col in race.hint(BOB, 500)] == [1, 2, 3, 4, 5, 6, 5, 4]


def test_a_replay_with_checkpoints_verifies():
    race = race_on(PAST_THE_GOAL)
    walk(race, ADA, "LLRRRRRRLL")
    replay = read_replay(replay_of(race).encode())
    assert disputes(replay) == [] and replay.standings[0].finished


def test_a_checkpoint_out_of_reach_is_refused_with_its_position():
    maze = maze_of("S...G#C")
    assert shortest_path(maze) is None
    with pytest.raises(MazeError, match="checkpoint at 0,6"):
        Course.on(maze)


@pytest.mark.parametrize(
    ("checkpoints", "complaint"),
    [
        ([(0, 0)], "0,0 needs a tile of its own"),
        ([(0, 1), (0, 1)], "0,1 needs a tile of its own"),
        ([(5, 5)], "5,5 is off the grid"),
        ([(0, col) for col in range(1, 8)], "at most 6"),
    ],
)
def test_checkpoints_that_cannot_be(checkpoints, complaint):
    with pytest.raises(MazeError, match=complaint):
        Maze([[False] * 9], (0, 0), (0, 8), checkpoints)


@pytest.mark.parametrize("form", ["text", "png"])
def test_files_keep_checkpoints(form):
    maze = generate(15, 11, seed=1, loops=0.5, checkpoints=5)
    assert (
        read_maze(render(maze, form)) == read_maze(render(maze, form, shortest_path(maze))) == maze
    )


def test_a_form_with_no_mark_for_them_is_refused():
    with pytest.raises(MazeError, match="no mark for a checkpoint"):
        render(maze_of(PAST_THE_GOAL), "x")


def test_with_a_wall_symbol_given_a_c_is_floor():
    data = b"#######\n#S c G#\n#######\n"
    assert read_maze(data).checkpoints == ((1, 3),) and not read_maze(data, wall="#").checkpoints


def test_too_many_in_a_file_are_refused_with_the_place():
    with pytest.raises(MazeError, match="line 2, column 9"):
        read_maze(b"###########\n#SCCCCCCCG#\n###########\n")
