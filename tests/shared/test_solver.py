import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from mazerace import Maze, MazeError, distances, generate, shortest_path
from tests.support.mazes import FORK, graph_of, maze_of


def assert_agrees_with_networkx(maze):
    graph = graph_of(maze)
    expected = np.full(maze.walls.shape, -1)
    for tile, steps in nx.single_source_shortest_path_length(graph, maze.start).items():
        expected[tile] = steps
    assert np.array_equal(distances(maze, maze.start), expected)
    path = shortest_path(maze)
    if expected[maze.goal] < 0:
        assert path is None
    else:
        assert (path[0], path[-1], len(path) - 1) == (maze.start, maze.goal, expected[maze.goal])
        assert nx.is_simple_path(graph, path)


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12)), st.data())
def test_the_solver_agrees_with_networkx_on_any_grid(walls, data):
    tiles = st.tuples(*(st.integers(0, side - 1) for side in walls.shape))
    start, goal = data.draw(tiles), data.draw(tiles)
    walls[start] = walls[goal] = False
    assert_agrees_with_networkx(Maze(walls, start, goal))


@pytest.mark.parametrize("algorithm", ["kruskal", "backtracker", "rows", "scatter"])
def test_and_where_the_wave_widens_and_narrows_again(algorithm):
    assert_agrees_with_networkx(generate(161, 161, algorithm, 3, loops=0.1, density=0.2, share=0.8))


def test_a_start_on_the_goal_is_a_path_of_one_tile():
    assert shortest_path(Maze(maze_of(FORK).walls, (1, 1), (1, 1))) == [(1, 1)]


def test_a_wave_cannot_start_in_a_wall():
    with pytest.raises(MazeError, match="origin 0,0 is in a wall"):
        distances(maze_of(FORK), (0, 0))
