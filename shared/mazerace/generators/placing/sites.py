"""Choosing tiles for pieces."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np

from mazerace.generators.seeded_random import SeededRandom
from mazerace.grid import Position, apart, count_neighbours, positions_of
from mazerace.maze import Maze
from mazerace.movement.state_graph import ICE_COST, StateGraph
from mazerace.movement.steps_left import StepsLeft

T = TypeVar("T")

_TILES_TO_SEARCH = 60_000


class NoSpace(Exception):
    """This try has left no place for a piece. Another may."""


class Picker:
    def __init__(self, rng: SeededRandom) -> None:
        self._rng = rng

    def one(self, options: Sequence[T]) -> T:
        if not options:
            raise NoSpace
        return options[int(self._rng.raw(1)[0]) % len(options)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return [options[index] for index in self._rng.shuffled(len(options)).tolist()]

    def far_from(self, others: Iterable[Position], options: Sequence[Position]) -> Position:
        """The best of a few, so that pieces are spread out but not predictable."""
        others = list(others)
        few = [self.one(options) for _ in range(4)]
        return max(few, key=lambda tile: min(apart(tile, other) for other in others))


def tries_for(maze: Maze, most: int) -> int:
    """Fewer on a large maze, where each one takes longer."""
    size = maze.walls.size * (ICE_COST if maze.ice else 1) * 2 ** len(maze.doors)
    return max(2, min(most, _TILES_TO_SEARCH // size))


def can_be_raced(maze: Maze) -> bool:
    steps_left = StepsLeft.of(maze)
    return not (steps_left.obstacle() or steps_left.trap())


def path_without_trap(maze: Maze) -> list[Position]:
    """The best route. Raises NoSpace if the maze can't be raced."""
    steps_left = StepsLeft.of(maze)
    if steps_left.obstacle() or steps_left.trap():
        raise NoSpace
    return steps_left.path()


def landmarks(maze: Maze) -> list[Position]:
    """The ends, and every piece but ice."""
    return [maze.start, maze.goal, *maze.pieces.without(*maze.ice).piece_tiles()]


def free_among(maze: Maze, tiles: Iterable[Position]) -> list[Position]:
    """Those that have no landmark on or beside them."""
    taken = {(r + dr, c + dc) for r, c in landmarks(maze) for dr, dc in _AROUND}
    return [tile for tile in dict.fromkeys(tiles) if tile not in taken]


def dead_ends(maze: Maze) -> list[Position]:
    """On open ground, which has none, any floor."""
    floor = ~maze.walls
    ends = positions_of(floor & (count_neighbours(floor) == 1))
    return free_among(maze, ends if len(ends) >= 8 and not maze.ice else positions_of(floor))


def corridor_tiles(maze: Maze) -> set[Position]:
    """Floor with a wall on each side. On open ground, any floor."""
    walls = np.pad(maze.walls, 1, constant_values=True)
    up, down, left, right = walls[:-2, 1:-1], walls[2:, 1:-1], walls[1:-1, :-2], walls[1:-1, 2:]
    is_corridor = (up == down) & (left == right) & (up != left)
    return set(positions_of(~maze.walls & (is_corridor | bool(maze.ice))))


def with_reachable_checkpoints(maze: Maze, count: int, picker: Picker) -> Maze:
    """On tiles where a racer can stand, so that none of them changes a slide."""
    standing = [it.tile for it in StateGraph(maze).states() if it.heading is None]
    for _ in range(count):
        maze = maze.with_pieces(
            checkpoints=[picker.far_from(landmarks(maze), free_among(maze, standing))]
        )
    return maze


_AROUND = (0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)
