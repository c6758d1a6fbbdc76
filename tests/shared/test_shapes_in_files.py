import io

import networkx as nx
import numpy as np
import pytest
from PIL import Image

from mazerace import MazeError, generate, shortest_path
from mazerace.drawing.outside import blank_walls
from mazerace.files import is_our_maze_file, read_maze, render
from tests.support.mazes import graph_of


@pytest.fixture
def picture(tmp_path):
    def with_dark(*boxes):
        image = Image.new("RGBA", (200, 100), (0, 0, 0, 0))
        for box in boxes:
            image.paste("black", box)
        image.save(path := tmp_path / "shape.png")
        return path

    return with_dark


def floor_extent(maze):
    floor = np.argwhere(~maze.walls)
    return floor.min(axis=0).tolist(), floor.max(axis=0).tolist()


@pytest.mark.parametrize("form", ["png", "svg"])
@pytest.mark.parametrize("options", [{}, {"checkpoints": 2}, {"doors": 1}, {"ice": True}])
def test_a_shaped_maze_is_read_back(form, options):
    maze = generate(31, 31, seed=1, shape="heart", **options)
    data = render(maze, form, shortest_path(maze))
    assert read_maze(data) == maze and is_our_maze_file(data)


def test_only_the_outside_of_a_shape_is_left_blank():
    png = render(generate(31, 31, seed=1, shape="circle"), "png")
    assert Image.open(io.BytesIO(png)).convert("L").getpixel((0, 0)) > 250
    assert not blank_walls(generate(31, 31, "scatter", 1, density=0.8)).any()


def test_a_picture_keeps_its_proportions_and_is_not_dark_where_transparent(picture):
    maze = generate(41, 41, seed=1, shape=picture((0, 0, 100, 100)))
    assert floor_extent(maze) == ([11, 1], [29, 19])
    assert nx.is_tree(graph_of(maze))


def test_the_largest_dark_part_is_used_with_a_warning(picture):
    with pytest.warns(UserWarning, match="2 dark parts"):
        maze = generate(41, 21, shape=str(picture((0, 0, 50, 50), (100, 0, 200, 100))))
    assert floor_extent(maze) == ([1, 21], [19, 39])


def test_a_shape_that_cannot_be_used_is_refused(picture):
    with pytest.raises(MazeError, match="no dark part"):
        generate(41, 21, shape=picture())
    with pytest.raises(MazeError, match="make the maze larger"):
        generate(41, 21, shape=picture((0, 0, 20, 20)))
    with pytest.raises(MazeError, match="must be a PNG"):
        generate(41, 21, shape=__file__)
    with pytest.raises(MazeError, match="choose from circle"):
        generate(41, 21, shape="hart")
