import numpy as np
import pytest

from mazerace import Maze, distances, generate
from mazerace.tree_distances import tree_distances
from tests.support.mazes import maze_of
from tests.support.pictures import with_gaps


@pytest.mark.parametrize("algorithm", ["kruskal", "backtracker", "wilson"])
@pytest.mark.parametrize("size", [(5, 3), (3, 9), (21, 15), (59, 59), (121, 41)])
def test_it_agrees_with_the_wave(algorithm, size):
    for maze in (generate(*size, algorithm, 1), with_gaps(*size, algorithm=algorithm)):
        for origin in ((1, 1), (size[1] - 2, 1), (size[1] // 2 | 1, size[0] // 2 | 1)):
            assert np.array_equal(tree_distances(maze.walls, origin), distances(maze, origin))


@pytest.mark.parametrize(
    "drawing",
    [
        "##### #S..# #.#.# #..G# #####",
        "####### #S..#.# #.#.#.# #...#G# #######",
        "####### #S#...# ###.#.# #....G# #######",
        "##### #.SG# #####",
        "##### #S..# #..## #..G# #####",
    ],
    ids=["a loop", "a loop and an island", "a sealed start", "a start in a passage", "no post"],
)
def test_it_leaves_anything_else_to_the_wave(drawing):
    maze = maze_of(drawing)
    assert tree_distances(maze.walls, maze.start) is None


def test_a_large_maze_gets_the_same_distances_either_way():
    maze = generate(301, 301, "backtracker", 1)
    shifted = Maze(np.pad(maze.walls, (1, 0), constant_values=True), (2, 2), (2, 2))
    assert np.array_equal(distances(maze, (1, 1)), distances(shifted, (2, 2))[1:, 1:])
