"""Generating and solving, each beside a peer: python -m benchmarks.mazes"""

import io
import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
import tcod.path
from mazelib.generate.Kruskal import Kruskal
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree

from mazerace import Maze, distances, generate
from mazerace.files import read_maze
from mazerace.grid import Walls
from mazerace.settings.groups import ALGORITHMS
from mazerace.solver import Distances

SIDE = 2001
ROUNDS = 5


def scipy_maze(side: int) -> Walls:
    across = side // 2
    cells = np.arange(across * across, dtype=np.int32).reshape(across, across)
    near = np.concatenate([cells[:, :-1].ravel(), cells[:-1].ravel()])
    far = np.concatenate([cells[:, 1:].ravel(), cells[1:].ravel()])
    weights = 1 + np.random.default_rng(1).random(near.size)
    graph = coo_array((weights, (near, far)), shape=(cells.size, cells.size))
    one, other = minimum_spanning_tree(graph.tocsr(), overwrite=True).tocoo().coords
    walls = np.ones((side, side), dtype=np.bool_)
    walls[1::2, 1::2] = False
    walls[one // across + other // across + 1, one % across + other % across + 1] = False
    return walls


def tcod_distances(maze: Maze) -> Distances:
    steps = tcod.path.maxarray(maze.walls.shape, dtype=np.int32)
    steps[maze.start] = 0
    tcod.path.dijkstra2d(steps, (~maze.walls).view(np.int8), cardinal=1, diagonal=None, out=steps)
    return steps


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def compare(
    label: str, ours: Callable[[], object], peer: Callable[[], object], rounds: int = ROUNDS
) -> None:
    pairs = [(timed(ours), timed(peer)) for _ in range(rounds)]
    our_time, peer_time = map(statistics.median, zip(*pairs, strict=True))
    print(f"{label:<44}{our_time:8.3f} s {peer_time:8.3f} s   ratio {our_time / peer_time:.3g}")


def growth(side: int) -> None:
    def work() -> None:
        distances(generate(side, side, seed=1), (1, 1))

    seconds = min(timed(work) for _ in range(2))
    tracemalloc.start()
    maze = generate(side, side, seed=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    tiles = maze.walls.size
    speed = f"generate and solve {seconds / tiles * 1e9:.0f} ns a tile"
    print(f"{side}×{side}: {speed}; generating peaks at {peak / tiles:.0f} bytes a tile")


def main() -> None:
    assert scipy_maze(101).sum() == generate(101, 101).walls.sum()
    for algorithm in ("kruskal", "reverse-delete", "backtracker", "wilson"):
        ours = partial(generate, SIDE, SIDE, algorithm, 1)
        compare(f"generate {algorithm}, against scipy", ours, partial(scipy_maze, SIDE), 3)
    kinds = [(SIDE, algorithm, 0) for algorithm in ALGORITHMS]
    for side, algorithm, loops in [*kinds, (1001, "backtracker", 0), (SIDE, "backtracker", 0.1)]:
        maze = generate(side, side, algorithm, 3, loops=loops)
        reached = (steps := distances(maze, maze.start)) >= 0
        assert reached.mean() > 0.4 and np.array_equal(
            steps[reached], tcod_distances(maze)[reached]
        )
        ours = partial(distances, maze, maze.start)
        label = f"distances on {algorithm} {side}{' with loops' * bool(loops)}, tcod"
        compare(label, ours, partial(tcod_distances, maze))
    np.savetxt(file := io.BytesIO(), generate(1501, 1501, seed=1).walls)
    ours = partial(read_maze, file.getvalue(), any_ends=True)
    compare("decimals, against loadtxt", ours, lambda: np.loadtxt(io.BytesIO(file.getvalue())))
    for side in (1001, 2001, 4001):
        growth(side)
    compare(
        "generate 201×201, against mazelib",
        partial(generate, 201, 201),
        Kruskal(100, 100).generate,
        1,
    )


if __name__ == "__main__":
    main()
