from statistics import median

import networkx as nx
import numpy as np
import pytest

from benchmarks.difficulty import best_trick
from mazerace import Maze, MazeError, generate, shortest_path
from mazerace.generators.recipe import Recipe
from mazerace.racing.course import Course
from mazerace.settings.groups import DIFFICULTIES
from tests.support.mazes import graph_of

SEEDS = range(5000, 5200)


def graded(difficulty, size=(39, 21), seeds=SEEDS):
    return [generate(*size, seed=seed, difficulty=difficulty) for seed in seeds]


@pytest.mark.parametrize(
    ("difficulty", "least_choices", "best_rule"), [("medium", 7, 0.68), ("hard", 10, 0.62)]
)
def test_no_rule_of_thumb_solves_a_graded_maze_from_either_end(
    difficulty, least_choices, best_rule
):
    mazes = graded(difficulty)
    for reading in (mazes, [Maze(it.walls, it.goal, it.start) for it in mazes]):
        choices, _, share = best_trick(reading)
        assert choices >= least_choices and share <= best_rule
    assert median(len(shortest_path(maze)) - 1 for maze in mazes) <= 150


def test_in_an_easy_maze_heading_for_the_goal_works():
    choices, _, share = best_trick(graded("easy", seeds=range(50)))
    assert choices <= 3 and share > 0.8


@pytest.mark.parametrize("size", [(21, 15), (15, 61), (61, 41), (201, 11), (201, 201)])
def test_harder_means_more_choices_at_every_size(size):
    seeds = range(2 if min(size) > 100 else 25)
    easy, medium, hard = (
        sum(Course.on(maze).choices for maze in graded(it, size, seeds)) for it in DIFFICULTIES
    )
    assert easy < medium < hard


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("size", [(3, 3), (3, 9), (5, 5), (201, 3), (7, 5), (9, 9), (39, 21)])
def test_a_graded_maze_is_perfect_with_corner_ends_however_small(difficulty, size):
    for maze in graded(difficulty, size, range(10)):
        assert nx.is_tree(graph_of(maze)) and not maze.walls[1::2, 1::2].any()
        assert (maze.start, maze.goal) == ((1, 1), (size[1] - 2, size[0] - 2))


@pytest.mark.parametrize(
    ("options", "fingerprint"),
    [
        ({"difficulty": "easy"}, "682ec70d9b49c803"),
        ({"difficulty": "medium"}, "45b97942c1a90d53"),
        ({"difficulty": "hard"}, "554b90103200aed3"),
        ({"difficulty": "medium", "loops": 0.6, "checkpoints": 4}, "7f2d1087750e7c59"),
    ],
)
def test_a_seed_gives_the_same_maze_in_every_release(options, fingerprint):
    assert generate(39, 21, seed=1, **options).fingerprint() == fingerprint
    assert (
        Recipe(width=39, height=21, seed=1, **options).make_step_by_step()[0].fingerprint()
        == fingerprint
    )


@pytest.mark.parametrize(
    ("options", "complaint"),
    [({"difficulty": "hard", "algorithm": "wilson"}, "not both"), ({"difficulty": "x"}, "easy")],
)
def test_a_difficulty_that_cannot_be_had(options, complaint):
    with pytest.raises(MazeError, match=complaint):
        generate(9, 9, **options)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize(("depth", "choices"), [(9, 0), (10, 1), (30, 1)])
def test_a_wrong_way_makes_a_choice_from_ten_steps_deep(depth, choices, turns):
    tiles = np.zeros((depth + 1, 14), dtype=int)
    tiles[0], tiles[:, 1] = 1, 1
    tiles[0, 0], tiles[0, -1] = 2, 3
    tiles = np.rot90(tiles, turns)
    start, goal = (tuple(np.argwhere(tiles == it)[0]) for it in (2, 3))
    assert Course.on(Maze(tiles == 0, start, goal)).choices == choices
