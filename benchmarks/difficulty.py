"""How hard graded mazes are, and whether any trick solves them: python -m benchmarks.difficulty

A trick is a rule for choosing at a junction. Each is tried from the start and from the goal.
"""

import math
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from mazerace import Maze, generate, shortest_path
from mazerace.grid import Position, neighbours
from mazerace.settings.groups import DIFFICULTIES, SIZES

DEEP = 10
FIRST_SEED = 1_000_000
"""Far from the seeds that the generator was tuned on."""


class Branch(NamedTuple):
    maze: Maze
    turn: int
    first: Position
    depths: dict[Position, int]

    def within(self, steps: int) -> list[Position]:
        return [tile for tile, depth in self.depths.items() if depth <= steps]

    def nearness(self, steps: int) -> float:
        return -min(math.dist(tile, self.maze.goal) for tile in self.within(steps))

    def inland(self) -> int:
        height, width = self.maze.walls.shape
        return min(min(r, c, height - 1 - r, width - 1 - c) for r, c in self.within(8))


CUES: dict[str, Callable[[Branch], float]] = {
    "nearer the goal": lambda it: it.nearness(1),
    "nearer within 8 steps": lambda it: it.nearness(8),
    "straight on": lambda it: -abs(it.turn),
    "left": lambda it: it.turn,
    "off the border": Branch.inland,
    "more forks": lambda it: len(it.within(DEEP)),
    "runs further": lambda it: max(math.dist(it.first, tile) for tile in it.within(8)),
    "across, not down": lambda it: it.first[1] % 2 == 0,
}


def spread(maze: Maze, first: Position, barred: Position) -> dict[Position, int]:
    depths, queue = {first: 1}, [first]
    for tile in queue:
        for onward in neighbours(tile):
            if not (onward in depths or onward == barred or maze.is_wall(onward)):
                depths[onward] = depths[tile] + 1
                queue += [onward] * (depths[onward] < DEEP)
    return depths


def choices(maze: Maze) -> list[dict[str, float]]:
    """For each choice, the chance that following each cue, or shunning it, is right."""
    path, found = shortest_path(maze) or [], []
    came_from = [(maze.start[0], maze.start[1] - 1), *path]
    for before, here, right in zip(came_from, path[:-DEEP], path[1:], strict=False):
        ways = [it for it in neighbours(here) if it != before and not maze.is_wall(it)]
        down, across = here[0] - before[0], here[1] - before[1]
        branches = [
            Branch(maze, down * (it[1] - here[1]) - across * (it[0] - here[0]), it, depths)
            for it in ways * (len(ways) > 1)
            if max((depths := spread(maze, it, here)).values()) >= DEEP or it == right
        ]
        if len(branches) > 1:
            found.append({})
            for name, cue in CUES.items():
                for label, best in ((name, max), (f"not {name}", min)):
                    picks = [it.first for it in branches if cue(it) == best(map(cue, branches))]
                    found[-1][label] = picks.count(right) / len(picks)
    return found


def best_trick(mazes: list[Maze]) -> tuple[float, str, float]:
    """The median number of choices, the best rule, and how often that is right."""
    graded, right = list(map(choices, mazes)), Counter[str]()
    for choice in (choice for found in graded for choice in found):
        right.update(choice)
    rule, count = right.most_common(1)[0] if right else ("none", 0)
    return statistics.median(map(len, graded)), rule, count / max(1, sum(map(len, graded)))


def report(label: str, make: Callable[..., Maze], seeds: range) -> None:
    began = time.perf_counter()
    mazes = [make(seed=seed) for seed in seeds]
    ms = 1000 * (time.perf_counter() - began) / len(seeds)
    steps = statistics.median(len(shortest_path(maze) or []) - 1 for maze in mazes)
    count, rule, share = best_trick(mazes)
    _, back_rule, back = best_trick([Maze(it.walls, it.goal, it.start) for it in mazes])
    tricks = f"{share:.0%} {rule:<26} from the goal {back:.0%} {back_rule}"
    print(f"{label:<18}{ms:7.1f} ms {steps:5.0f} steps {count:5.1f} choices   {tricks}")


def main(first_seed: str = str(FIRST_SEED)) -> None:
    for width, height in SIZES.values():
        seeds = range(int(first_seed), int(first_seed) + (200 if width < 100 else 20))
        report(f"{width}×{height} wilson", partial(generate, width, height, "wilson"), seeds)
        for difficulty in DIFFICULTIES:
            make = partial(generate, width, height, difficulty=difficulty)
            report(f"{width}×{height} {difficulty}", make, seeds)
            report("  ends anywhere", partial(make, ends="anywhere"), seeds)


if __name__ == "__main__":
    main(*sys.argv[1:])
