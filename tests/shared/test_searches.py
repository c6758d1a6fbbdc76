from itertools import pairwise

import pytest

from mazerace import generate, shortest_path
from mazerace.grid import neighbours
from mazerace.searches import compare
from tests.support.mazes import maze_of


@pytest.mark.parametrize("seed", range(20))
def test_every_search_finds_a_path_and_two_of_them_the_shortest(seed):
    maze = generate(21, 15, seed=seed, loops=0.5)
    breadth, _, a_star, _ = searches = compare(maze)
    for search in searches:
        assert (search.path[0], search.path[-1]) == (maze.start, maze.goal)
        assert all(b in neighbours(a) and not maze.is_wall(b) for a, b in pairwise(search.path))
    assert len(breadth.path) == len(a_star.path) == len(shortest_path(maze))
    assert a_star.tiles_visited <= breadth.tiles_visited


def test_a_star_visits_fewer_tiles_than_breadth_first_in_the_open():
    breadth, _, a_star, _ = compare(maze_of("..... S...G ....."))
    assert a_star.tiles_visited == 5 < breadth.tiles_visited


def test_a_hand_on_the_wall_never_finds_a_goal_in_the_open():
    searches = compare(maze_of("..... ..S.. ..G.. ..... ....."))
    assert [bool(search.path) for search in searches] == [True, True, True, False]


def test_with_no_path_each_visits_what_it_can_and_stops():
    assert {(it.tiles_visited, it.path) for it in compare(maze_of("S..#G"))} == {(3, None)}
