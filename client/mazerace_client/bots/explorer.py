"""A bot's way through a maze: depth first, looking a little way ahead, with no solver."""

import math
from random import Random
from typing import NamedTuple

from mazerace.maze import Position, neighbours
from mazerace_client.bots.levels import Level
from mazerace_client.core.race.known_maze import KnownMaze


class Choice(NamedTuple):
    onward: Position
    took_thought: bool


class Explorer:
    def __init__(self, maze: KnownMaze, position: Position, level: Level, random: Random) -> None:
        self._maze = maze
        self._level = level
        self._random = random
        self._way_back = [position]
        self._visited = {position}

    @property
    def position(self) -> Position:
        return self._way_back[-1]

    def choose(self) -> Choice | None:
        """Move on, or back out of a dead end. None when there is nowhere left to try."""
        fresh = self._unvisited(self.position, set())
        promise = {tile: self._promise(tile) for tile in fresh}
        hopeful = [tile for tile in fresh if promise[tile] < math.inf]
        if not hopeful:
            if len(self._way_back) == 1:
                return None
            self._way_back.pop()
            return Choice(self.position, took_thought=False)
        whim = self._level.whim
        onward = min(hopeful, key=lambda tile: promise[tile] + self._random.uniform(0, whim))
        self._way_back.append(onward)
        self._visited.add(onward)
        return Choice(onward, took_thought=len(fresh) > 1)

    def _promise(self, branch: Position) -> float:
        """How near the goal the branch seems to lead; infinite if it is seen to end."""
        goal = self._maze.goal
        front, seen, edge_of_fog = [branch], {branch}, []
        for depth in range(self._level.foresight):
            if goal in front:
                return -1000 * (self._level.foresight - depth)
            edge_of_fog += [tile for tile in front if not self._maze.is_known(tile)]
            in_sight = filter(self._maze.is_known, front)
            front = [tile for origin in in_sight for tile in self._unvisited(origin, seen)]
        leads = (abs(row - goal[0]) + abs(col - goal[1]) for row, col in front + edge_of_fog)
        return min(leads, default=math.inf)

    def _unvisited(self, origin: Position, seen: set[Position]) -> list[Position]:
        """Floor beside `origin` that is neither visited nor in `seen`, to which it is added."""
        tiles = [
            tile
            for tile in neighbours(origin)
            if not (tile in seen or tile in self._visited or self._maze.is_wall(tile))
        ]
        seen.update(tiles)
        return tiles
