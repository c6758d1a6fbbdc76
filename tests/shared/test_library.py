import pytest

import mazerace
from mazerace.files import read_maze
from tests.support.mazes import FORK, maze_of

MAZE = maze_of(FORK)


@pytest.mark.parametrize("name", ["m.txt", "m.png", "m.svg"])
def test_what_is_written_is_read(tmp_path, name):
    mazerace.write(MAZE, tmp_path / name, solution=True)
    assert mazerace.read(str(tmp_path / name)) == MAZE


def test_a_guess_is_a_warning_and_a_bad_file_an_error(tmp_path):
    (path := tmp_path / "m.txt").write_text("S 1\n0 G")
    with pytest.warns(UserWarning, match="Took '1' as wall"):
        mazerace.read(path)
    with pytest.raises(mazerace.MazeError, match="not in the maze"):
        mazerace.read(path, wall="#")
    with pytest.raises(mazerace.MazeError, match=r"Can't write \.jpg"):
        mazerace.write(MAZE, tmp_path / "m.jpg")


def test_a_grade_has_a_length_and_choices():
    graded = mazerace.grade(MAZE)
    assert (graded.length, graded.choices) == (6, 0)
    assert mazerace.grade(maze_of("#............ S.########### #...........G")).choices == 1
    assert mazerace.grade(maze_of("S#G")).length is None


def test_a_maze_shows_itself_as_text_and_in_a_notebook():
    assert str(MAZE) == "\n".join(FORK.split()).replace(".", " ")
    assert read_maze(MAZE._repr_png_()) == MAZE
