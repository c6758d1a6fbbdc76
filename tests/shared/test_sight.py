import math

from hypothesis import given
from hypothesis import strategies as st

from mazerace import generate
from mazerace.grid import neighbours
from mazerace.settings.groups import MAX_SIGHT
from tests.support.mazes import in_sight, maze_of


def seen_from_start(drawing, radius):
    maze = maze_of(drawing)
    seen = in_sight(maze, radius, maze.start)
    rows = enumerate(drawing.split())
    return ["".join(t if (r, c) in seen else "?" for c, t in enumerate(row)) for r, row in rows]


def test_a_corridor_shows_its_walls_and_the_mouths_of_side_passages():
    drawing = "####### #S....# ###.### ###G###"
    assert seen_from_start(drawing, 9) == ["?#####?", "#S....#", "?##.##?", "???????"]


def test_nothing_shows_between_two_walls_that_touch_at_a_corner():
    assert seen_from_start("S#. #.. ..G", 9) == ["S#?", "#??", "???"]


def test_sight_ends_at_the_radius():
    assert seen_from_start("S... .... ...G", 2) == ["S..?", "..??", ".???"]


def test_nothing_off_the_grid_is_in_sight():
    assert in_sight(maze_of("S. .G"), MAX_SIGHT, (0, 0)) == {(0, 0), (0, 1), (1, 0), (1, 1)}


def traced(maze, eye, radius):
    """The slow way: a ray just to either side of every corner's direction."""
    span = range(-radius - 1, radius + 1)
    angles = {
        math.atan2(r + 0.5, c + 0.5) + nudge for r in span for c in span for nudge in (-1e-6, 1e-6)
    }
    seen = {eye}
    for angle in angles:
        down, across, row, col = math.sin(angle), math.cos(angle), 0, 0
        while not maze.is_wall((eye[0] + row, eye[1] + col)):
            if (abs(row) + 0.5) / abs(down) < (abs(col) + 0.5) / abs(across):
                row += 1 if down > 0 else -1
            else:
                col += 1 if across > 0 else -1
            if math.hypot(row, col) > radius:
                break
            seen.add((eye[0] + row, eye[1] + col))
    return seen


@given(st.integers(0, 10**6), st.integers(1, MAX_SIGHT), st.sampled_from([0, 0.03, 0.1, 0.3]))
def test_sight_is_what_rays_from_the_middle_of_the_tile_reach(seed, radius, density):
    maze = generate(27, 27, "scatter", seed, density=density)
    eye = (13, 13) if not maze.is_wall((13, 13)) else maze.start
    assert in_sight(maze, radius, eye) == traced(maze, eye, radius) >= set(neighbours(eye))
