import os
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from mazerace import Maze, generate, shortest_path
from mazerace.files import read_maze, render, save_atomically
from mazerace.settings.groups import ALGORITHMS
from tests.support.mazes import FORK, maze_of


@st.composite
def any_maze(draw):
    walls = draw(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=8)))
    tiles = st.tuples(*(st.integers(0, side - 1) for side in walls.shape))
    start, goal = sorted([draw(tiles), draw(tiles)])
    checkpoints = sorted(draw(st.sets(tiles, max_size=3)) - {start, goal})
    for tile in (start, goal, *checkpoints):
        walls[tile] = False
    return Maze(walls, start, goal, checkpoints)


@settings(max_examples=400)
@given(any_maze(), st.sampled_from(["text", "png", "svg"]), st.booleans())
def test_any_maze_that_we_write_we_read_back(maze, form, solved):
    assert read_maze(render(maze, form, shortest_path(maze) if solved else None)) == maze


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("form", ["text", "x", "zero", "png", "svg"])
def test_every_form_of_a_generated_maze_reads_back(algorithm, form):
    for size in [(3, 3), (5, 3), (3, 9), (21, 15)]:
        maze = generate(*size, algorithm, 1)
        assert read_maze(render(maze, form)) == maze
        assert read_maze(render(maze, form, shortest_path(maze))) == maze


@pytest.mark.parametrize(
    "drawing",
    ["######## ##S..G## ########", "##### #S#G# ..... #####", "####. #S.G# #####", "S...G"],
    ids=["walls in pairs", "an open row", "floor only at a line's end", "no walls"],
)
def test_mazes_that_blank_floor_would_leave_in_doubt(drawing):
    maze = maze_of(drawing)
    text = render(maze, "text", shortest_path(maze))
    assert read_maze(b"\n".join(map(bytes.rstrip, text.splitlines()))) == maze


@pytest.mark.parametrize(
    ("form", "solved", "rows"),
    [
        ("text", False, ["#S    #", "### # #", "#   #G#"]),
        ("text", True, ["#S****#", "### #*#", "#   #G#"]),
        ("x", False, ["X*    X", "XXX X X", "X   X*X"]),
        ("zero", True, ["0*****0", "000 0*0", "0   0*0"]),
    ],
)
def test_the_text_forms(form, solved, rows):
    maze = maze_of(FORK)
    text = render(maze, form, shortest_path(maze) if solved else None).decode()
    assert text.splitlines()[1:-1] == rows


def test_an_svg_draws_the_walls_and_only_if_asked_the_solution():
    maze = maze_of(FORK)
    solved = ElementTree.fromstring(render(maze, "svg", shortest_path(maze)))
    assert solved.find("{*}polyline").get("points").split()[::6] == ["1.5,1.5", "5.5,3.5"]
    assert solved.find("{*}path").get("d").count("M") == 1 + 2 + 3 + 3 + 1
    assert ElementTree.fromstring(render(maze, "svg")).find("{*}polyline") is None


def test_the_largest_picture_stays_within_what_we_read():
    maze = Maze(np.eye(3, 4001, dtype=bool), (0, 1), (2, 4000))
    assert read_maze(render(maze, "png")) == maze


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError("No space left on device")

    (path := tmp_path / "maze.txt").write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        save_atomically(path, b"new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("maze.txt", "old")]


@pytest.mark.parametrize("text", ["SCG\n", "S**\nG*C\n", "#_#\n#_&\n#_#\n"])
def test_marks_are_no_title_a_tour_is_no_wall_and_floor_is_no_spacing(text):
    maze = read_maze(text.encode())
    assert render(maze, "text", shortest_path(maze)).decode() == text
