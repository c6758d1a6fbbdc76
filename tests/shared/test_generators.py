from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mazerace import MazeError, generate
from mazerace.generators.generation_steps import closed_cells, passages
from mazerace.generators.recipe import Recipe
from mazerace.generators.seeded_random import SeededRandom
from mazerace.generators.spanning import draw_moments
from mazerace.grid import count_neighbours
from mazerace.settings.groups import ALGORITHMS
from tests.support.mazes import graph_of

PERFECT = ["kruskal", "reverse-delete", "backtracker", "wilson"]
sides = st.integers(1, 10).map(lambda cells: 2 * cells + 1)
seeds = st.integers(0, 2**130)


@given(sides, sides, st.sampled_from(PERFECT), seeds)
def test_a_generated_maze_is_a_tree(width, height, algorithm, seed):
    maze = generate(width, height, algorithm, seed)
    assert nx.is_tree(graph_of(maze))
    assert not maze.walls[1::2, 1::2].any()
    assert maze.walls[[0, -1]].all() and maze.walls[:, [0, -1]].all()
    assert (maze.start, maze.goal) == ((1, 1), (height - 2, width - 2))


def passages_in_order(width, height, seed):
    """Each passage's tile, and the two cells beside it."""
    tiles = passages(width, height)
    for tile in tiles[np.argsort(draw_moments(tiles.size, SeededRandom(seed)))]:
        row, col = divmod(int(tile), width)
        yield (
            (row, col),
            ((row, col - 1), (row, col + 1)) if row % 2 else ((row - 1, col), (row + 1, col)),
        )


@given(sides, sides, seeds)
def test_reverse_delete_is_the_literal_procedure(width, height, seed):
    order = list(passages_in_order(width, height, seed))
    graph, walls = nx.Graph(cells for _, cells in order), closed_cells(width, height)
    for passage, cells in order:
        graph.remove_edge(*cells)
        if not nx.has_path(graph, *cells):
            graph.add_edge(*cells)
            walls[passage] = False
    assert np.array_equal(generate(width, height, "reverse-delete", seed).walls, walls)


@given(sides, sides, seeds)
def test_kruskal_is_the_literal_procedure(width, height, seed):
    groups, walls = nx.utils.UnionFind(), closed_cells(width, height)
    for passage, (one, other) in passages_in_order(width, height, seed):
        if groups[one] != groups[other]:
            groups.union(one, other)
            walls[passage] = False
    assert np.array_equal(generate(width, height, "kruskal", seed).walls, walls)


def test_wilson_draws_every_maze_equally_often():
    # Three cells by two have 15 spanning trees. 36 is chi-squared's 0.1% point for 14 degrees.
    counts = Counter(generate(7, 5, "wilson", seed) for seed in range(3000))
    assert len(counts) == 15
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 36


@pytest.mark.parametrize(
    ("algorithm", "plain", "with_loops"),
    [
        ("kruskal", "0167da79af099594", "b01ca0ee5344c86c"),
        ("reverse-delete", "34c9679b812d39a6", "a3040be7c72b93b9"),
        ("backtracker", "f373c7b1339c26aa", "b4aee4f3f994b7a8"),
        ("wilson", "fc278d685338cf99", "543b15a8dddc7a60"),
        ("rows", "edfee83a55fb80e1", "4d998014911ee4c3"),
        ("scatter", "99261e1dfb6dc31b", "ff9cd33a4263e6cd"),
    ],
)
def test_a_seed_gives_the_same_maze_in_every_release(algorithm, plain, with_loops):
    assert generate(31, 21, algorithm, 7).fingerprint() == plain
    assert generate(31, 21, algorithm, 7, loops=0.5).fingerprint() == with_loops


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("size", [(3, 41), (5, 3), (3, 3), (15, 11)])
def test_the_animation_ends_in_the_same_maze(algorithm, size):
    recipe = Recipe(width=size[0], height=size[1], algorithm=algorithm, seed=3, loops=0.5)
    assert np.array_equal(recipe.make_step_by_step()[1].after(), recipe.make().walls)


def test_rows_opens_its_share_of_every_row():
    walls = generate(23, 9, "rows", 1, share=1 / 3).walls
    assert [int((~walls[row : row + 2]).sum()) - 11 for row in (1, 3, 5)] == [7, 7, 7]


@pytest.mark.parametrize("density", [0, 0.25, 1])
def test_scatter_walls_each_tile_with_the_given_chance(density):
    inside = generate(201, 201, "scatter", 1, density=density).walls[1:-1, 1:-1]
    assert inside.mean() == pytest.approx(density, abs=0.01)


@pytest.mark.parametrize("loops", [0.25, 0.5, 1])
def test_loops_opens_that_share_of_dead_ends(loops):
    def dead_ends(maze):
        return (~maze.walls & (count_neighbours(~maze.walls) == 1)).sum()

    before, after = generate(101, 101, seed=1), generate(101, 101, seed=1, loops=loops)
    assert 1 - dead_ends(after) / dead_ends(before) == pytest.approx(loops, abs=0.03)
    assert after.walls[[0, -1]].all() and after.walls[:, [0, -1]].all()


def test_an_even_size_is_rounded_up():
    assert generate(10, 4).walls.shape == (5, 11)


def test_a_long_walk_reports_its_progress():
    reports = []
    Recipe(width=401, height=401, algorithm="backtracker", seed=1).make(reports.append)
    assert reports == sorted(reports) and 0.5 < reports[-1] <= 1


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"width": 1}, "2 or more"),
        ({"width": 4002}, "limit is 4001×4001"),
        ({"height": 10**12}, "limit is 4001×4001"),
        ({"algorithm": "prim"}, "no algorithm 'prim'"),
        ({"seed": -1}, "seed"),
        ({"loops": 1.5}, "loops"),
        ({"density": float("nan")}, "density"),
    ],
)
def test_bad_arguments_are_refused(arguments, complaint):
    with pytest.raises(MazeError, match=complaint):
        generate(**{"width": 5, "height": 5} | arguments)
