import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import mazerace
from mazerace import Maze, MazeError, generate, shortest_path
from mazerace.files import FORMATS, is_our_maze_file, read_maze, render
from mazerace.maze_data import MazeData
from mazerace.wire.codec import encode
from tests.support.mazes import FORK, maze_of

MAZE = maze_of(FORK)


@st.composite
def maze_with_its_ends_anywhere(draw):
    walls = draw(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=8)))
    tiles = st.tuples(*(st.integers(0, side - 1) for side in walls.shape))
    start, goal = draw(tiles), draw(tiles)
    checkpoints = sorted(draw(st.sets(tiles, max_size=2)) - {start, goal})
    for tile in (start, goal, *checkpoints):
        walls[tile] = False
    return Maze(walls, start, goal, checkpoints)


@pytest.mark.parametrize("form", [it for it in FORMATS if it != "pdf"])
@settings(max_examples=200)
@given(maze_with_its_ends_anywhere(), st.booleans())
def test_what_is_written_reads_back_equal_or_is_refused(form, maze, solved):
    try:
        data = render(maze, form, shortest_path(maze) if solved else None)
    except MazeError:
        assert form in ("x", "zero") or (form == "json" and solved)
    else:
        assert read_maze(data) == maze
        assert is_our_maze_file(data)


@pytest.mark.parametrize("form", ["x", "zero"])
def test_the_classroom_forms_refuse_checkpoints_and_a_goal_that_comes_first(form):
    with pytest.raises(MazeError, match="no mark for a checkpoint"):
        render(Maze(MAZE.walls, MAZE.start, MAZE.goal, [(3, 1)]), form)
    with pytest.raises(MazeError, match="here that is the goal"):
        render(Maze(MAZE.walls, MAZE.goal, MAZE.start), form)


def test_an_svg_too_large_to_open_again_is_refused(monkeypatch):
    monkeypatch.setattr("mazerace.files.write.MAX_FILE_BYTES", len(render(MAZE, "svg")) - 1)
    with pytest.raises(MazeError, match="too large to open again"):
        render(MAZE, "svg")


@pytest.mark.parametrize("checkpoints", [0, 3])
def test_json_is_the_maze_object_of_the_api(tmp_path, checkpoints):
    maze = generate(21, 15, seed=1, checkpoints=checkpoints)
    mazerace.write(maze, path := tmp_path / "one.JSON")
    written = json.loads(path.read_bytes())
    assert written == json.loads(encode(MazeData.of(maze)))
    assert ("checkpoints" in written) == bool(checkpoints)


def test_a_position_in_json_may_be_spelled_another_way_but_must_be_whole():
    fields = json.loads(render(MAZE, "json"))
    assert read_maze(json.dumps(fields | {"start": [1.0, "1"]}).encode()) == MAZE
    with pytest.raises(MazeError, match=r'"checkpoints" as a list such as \[\[1, 3]]'):
        read_maze(json.dumps(fields | {"checkpoints": [[3, None]]}).encode())


def test_json_of_the_greatest_height_reads_back_without_a_guess():
    maze = Maze(np.eye(4001, 3, dtype=bool), (4000, 2), (0, 1), [(3000, 0), (7, 1)])
    assert read_maze(render(maze, "json"), tell=pytest.fail) == maze


@pytest.mark.parametrize("name", ["m.tiff", "m.TIF", "m.xlsx", "m.sqlite3", "m.db", "m.csv"])
@pytest.mark.parametrize("form", [None, "png"])
def test_an_extension_that_we_do_not_write_is_refused(tmp_path, name, form):
    with pytest.raises(MazeError, match="Can't write"):
        mazerace.write(MAZE, tmp_path / name, format=form)
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("name", ["m.txt", "m.maze", "m", "m.level2"])
def test_any_other_extension_is_text(tmp_path, name):
    mazerace.write(MAZE, tmp_path / name)
    assert (tmp_path / name).read_text() == f"{MAZE}\n"
