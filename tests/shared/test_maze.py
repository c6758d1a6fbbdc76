import copy
import pickle

import numpy as np
import pytest

import mazerace
from mazerace import Maze, MazeError, generate
from mazerace.library import from_json
from tests.support.mazes import FORK, maze_of


def test_the_public_library_is_these_names():
    assert mazerace.__all__ == [
        "Door",
        "Gate",
        "Maze",
        "MazeError",
        "distances",
        "from_json",
        "generate",
        "grade",
        "read",
        "shortest_path",
        "shortest_route",
        "write",
    ]


def test_a_maze_cannot_be_changed():
    given = np.zeros((2, 2), dtype=bool)
    maze = Maze(given, (0, 0), (1, 1))
    given[0, 1] = True
    assert not maze.walls.any()
    with pytest.raises(ValueError, match="WRITEABLE"):
        maze.walls.setflags(write=True)
    with pytest.raises(AttributeError):
        maze.start = (0, 1)


def test_equal_mazes_are_one_key():
    assert {maze_of(FORK): 1}[maze_of(FORK)] == 1
    assert maze_of(FORK) != Maze(maze_of(FORK).walls, (1, 2), (3, 5))


def test_fingerprints_never_change_since_records_are_kept_by_them():
    assert maze_of(FORK).fingerprint() == "58dedbbb51b3c11f"


@pytest.mark.parametrize(
    ("start", "goal", "complaint"),
    [
        ((0, 0), (3, 5), "start 0,0 is in a wall"),
        ((1, 1), (3, 4), "goal 3,4 is in a wall"),
        ((-1, 1), (3, 5), "start -1,1 is off the grid"),
        ((1, 1), (3, 7), "goal 3,7 is off the grid"),
    ],
)
def test_a_bad_end_is_refused_by_name(start, goal, complaint):
    with pytest.raises(MazeError, match=complaint):
        Maze(maze_of(FORK).walls, start, goal)


@pytest.mark.parametrize("rows", [[], ["..", "."], [".x."], [".é."]])
def test_rows_must_be_a_grid_of_wall_and_floor(rows):
    with pytest.raises(MazeError):
        from_json({"rows": rows, "start": [0, 0], "goal": [0, 0]})


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_is_as_immutable_as_the_original(duplicate):
    twin = duplicate(maze := generate(7, 5))
    assert twin == maze and not twin.walls.flags.writeable
