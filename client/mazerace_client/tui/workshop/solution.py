"""What the workshop shows of a maze after each change: its route, or what is wrong with it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mazerace.grid import MazeError, Position
from mazerace.maze import Maze
from mazerace.movement.rule import Movement
from mazerace.movement.state_graph import StateGraph
from mazerace.movement.steps_left import StepsLeft
from mazerace.pieces import Terrain
from mazerace.solver import Distances, distances, downhill

_QUICK_TILES, _QUICK_STATES = 50_000, 10_000


def is_quick_to_solve(maze: Terrain) -> bool:
    """Whether it can be solved between two key presses."""
    if not maze.pieces.changes_steps:
        return maze.walls.size <= _QUICK_TILES
    movement = Movement(maze)
    places = maze.walls.size + 4 * len(movement.ice)  # On ice, each heading is a state.
    return places << len(movement.pickups) <= _QUICK_STATES


@dataclass(frozen=True)
class Solution:
    from_start: Distances
    """By walls alone, as the wave counts."""
    reached: NDArray[np.bool_]
    """If there is no path: where a racer can get to."""
    on_path: NDArray[np.bool_]
    length: int | None = None
    obstacle: str = ""
    trap: Position | None = None
    too_large: str = ""
    """If the maze is too large for its pieces: a sentence that says what to change."""

    @classmethod
    def of(cls, maze: Maze) -> Self:
        from_start = distances(maze, maze.start)
        unsolved = cls(from_start, from_start >= 0, _mask(maze, []), obstacle="no path")
        if maze.pieces.has_pieces:
            return unsolved._among_pieces(maze)
        if from_start[maze.goal] < 0:
            return unsolved
        # Reuse these distances, since a second search of a large maze would be slow.
        return unsolved._with_path(maze, list(downhill(from_start, maze.goal)))

    def _among_pieces(self, maze: Maze) -> Self:
        try:
            steps_left = StepsLeft.of(maze)
        except MazeError as error:
            nowhere = _mask(maze, [])
            return replace(
                self, reached=nowhere, obstacle="too large to solve", too_large=str(error)
            )
        if not (obstacle := steps_left.obstacle()):
            return replace(self._with_path(maze, steps_left.path()[1:]), trap=steps_left.trap())
        reached = self.reached
        if maze.pieces.changes_steps:
            reached = _mask(maze, [state.tile for state in StateGraph(maze).states()])
        short = obstacle.removeprefix("there is ").removesuffix(" from start to goal")
        return replace(self, reached=reached, obstacle=short)

    def _with_path(self, maze: Maze, path: list[Position]) -> Self:
        return replace(self, on_path=_mask(maze, path), length=len(path), obstacle="")


def _mask(maze: Maze, tiles: list[Position]) -> NDArray[np.bool_]:
    mask = np.zeros(maze.walls.shape, dtype=np.bool_)
    for tile in tiles:
        mask[tile] = True
    return mask
