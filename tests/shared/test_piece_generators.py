from collections import Counter
from datetime import date, timedelta

import msgspec
import networkx as nx
import pytest

from mazerace import MazeError, generate, grade, shortest_path
from mazerace.generators.placing import work_for
from mazerace.generators.recipe import Recipe
from mazerace.maze_data import MazeObject
from mazerace.racing.course import course_from
from mazerace.settings.daily_rules import PIECES_FROM
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import DailyMaze
from mazerace.settings.groups import SHAPES
from mazerace.settings.modes import MODES
from tests.support.mazes import generate_course, graph_of
from tests.support.plain_search import PlainSearch

SEEDS = 200


def courses_of(mode, count=SEEDS):
    return (generate_course(MODES[mode].applied_to(FlatSettings()), it) for it in range(count))


def search_of(maze, **changes):
    return PlainSearch(msgspec.to_builtins(MazeObject.of(maze)) | changes)


def doors_matter(maze, search):
    path = search.best_path()
    is_longer = len(path) > len(search_of(maze, doors=[]).best_path())
    return is_longer and 0 < sum(it.key in path for it in maze.doors) < len(maze.doors) == 3


def portals_matter(maze, search):
    path = set(search.best_path())
    return 2 <= sum(not path.isdisjoint(pair) for pair in maze.portals) < len(maze.portals) == 4


def ice_matters(maze, search):
    return search.fewest_presses() >= 10


def gates_matter(maze, search):
    return len(search.best_path()) > len(search_of(maze, gates=[]).best_path())


@pytest.mark.parametrize(
    ("mode", "matters"),
    [
        ("doors", doors_matter),
        ("portals", portals_matter),
        ("ice", ice_matters),
        ("gates", gates_matter),
    ],
)
def test_a_modes_piece_matters_and_traps_nobody(mode, matters):
    mattered = 0
    for course in courses_of(mode):
        search = search_of(course.maze)
        assert course.shortest == len(search.best_path()) - 1
        assert not search.has_trap()
        mattered += matters(course.maze, search)
    assert mattered >= 0.9 * SEEDS


@pytest.mark.parametrize(
    "pieces",
    [
        {"doors": 1},
        {"portals": 1},
        {"gates": 1},
        {"doors": 2, "portals": 2},
        {"doors": 2, "gates": 6, "checkpoints": 2},
        {"portals": 3, "gates": 4, "checkpoints": 3},
        {"doors": 3, "portals": 4, "gates": 12},
        {"ice": True, "checkpoints": 2},
        {"ice": True, "doors": 1, "portals": 2, "gates": 2},
        {"doors": 2, "shape": "circle", "height": 39},
        {"ice": True, "shape": "heart"},
    ],
    ids=str,
)
@pytest.mark.parametrize("ends", ["corners", "anywhere"])
def test_pieces_combine(pieces, ends):
    settings = FlatSettings(ends=ends, **pieces)
    for course in (generate_course(settings, seed) for seed in range(4)):
        for kind, count in settings.piece_counts().items():
            placed = len(getattr(course.maze, kind))
            assert placed > 20 if kind == "ice" else placed == count
        search = search_of(course.maze)
        assert course.shortest == len(search.best_path()) - 1 and not search.has_trap()


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"width": 9, "height": 9, "doors": 3}, "make it larger, or ask for fewer"),
        ({"width": 201, "height": 201, "ice": True}, "make it smaller, or ask for fewer"),
        ({"width": 61, "height": 41, "doors": 3, "checkpoints": 6}, "fewer doors and checkpoints"),
        ({"algorithm": "scatter", "gates": 2}, "choose another algorithm"),
        ({"width": 5, "height": 5, "shape": "star"}, "make the maze larger"),
        ({"width": 201, "height": 5, "ice": True}, "make it larger"),
        ({"shape": "star", "doors": 3}, "39×21 star: make it larger"),
        ({"doors": 4}, "from 0 to 3"),
    ],
)
def test_what_cannot_be_made_is_refused_before_trying(settings, advice):
    with pytest.raises(MazeError, match=advice):
        Recipe(**settings)


@pytest.mark.parametrize("mode", ["sprint", "classic", "expert", "fog"])
def test_the_ends_and_the_length_of_a_plain_maze_vary(mode):
    courses = list(courses_of(mode))
    assert max(Counter(it.shortest for it in courses).values()) <= SEEDS / 5
    assert len({(it.maze.start, it.maze.goal) for it in courses}) > 0.8 * SEEDS


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("how", [{}, {"algorithm": "wilson"}, {"difficulty": "hard"}], ids=str)
@pytest.mark.parametrize("ends", ["corners", "anywhere"])
def test_a_shape_holds_one_perfect_maze(shape, how, ends):
    recipe = Recipe(width=41, height=41, seed=3, shape=shape, ends=ends, **how)
    maze = recipe.make()
    assert nx.is_tree(graph_of(maze)) and grade(maze).length > 20
    assert (~maze.walls[1::2, 1::2] == recipe.outline()).all()
    assert 0.3 < recipe.outline().mean() < 0.85 and maze.is_wall((39, 1))


@pytest.mark.parametrize(
    "settings", [{"portals": 3, "loops": 0.3}, {"ice": True}, {"shape": "star"}], ids=str
)
def test_the_steps_of_an_animation_end_in_the_maze(settings):
    recipe = Recipe(seed=1, **settings)
    maze, steps = recipe.make_step_by_step()
    assert maze == recipe.make() and (steps.after() == maze.walls).all()


def test_a_tiny_maze_with_moving_ends_can_always_be_raced():
    settings = FlatSettings(width=5, height=5, difficulty="medium", ends="anywhere")
    assert all(generate_course(settings, seed).shortest >= 4 for seed in range(40))


def test_many_keys_and_checkpoints_count_as_more_work_than_any_mode():
    modes = [work_for(mode.applied_to(FlatSettings())) for mode in MODES.values()]
    assert work_for(FlatSettings(doors=3, checkpoints=6)) > 10 * max(modes)


def test_the_library_takes_the_pieces_as_keywords():
    maze = generate(39, 21, seed=2, doors=2)
    assert (maze.start, maze.goal) == ((1, 1), (19, 37))
    assert any(it.key in shortest_path(maze) for it in maze.doors)


def test_the_daily_mazes_with_pieces_never_change():
    days = [PIECES_FROM + timedelta(count) for count in range(-1, 7)]
    mazes = [course_from(DailyMaze(day)).maze for day in days]
    assert days[1] == date(2027, 1, 11)
    assert [list(it.pieces.rules()) for it in mazes] == [
        [], [], ["doors"], ["ice"], [], ["portals"], ["doors", "gates"], [],
    ]  # fmt: skip
    assert " ".join(it.fingerprint()[:8] for it in mazes) == (
        "c7d68c4e ede045c5 52a6ed33 3480015c 5b3425bc d94a826b c88cc9d8 b2c9f4c9"
    )
