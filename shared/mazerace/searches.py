"""Four ways to look for the goal, recorded step by step for a student to compare."""

import heapq
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mazerace.grid import Direction, MazeError, Position, neighbour, neighbours
from mazerace.maze import Maze

MAX_SEARCHED_SIDE = 501

_CLOCKWISE = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)
_TURNS = {1: "turns right", 0: "goes straight on", 3: "turns left", 2: "turns back"}
_DEEPER = "Takes the newest tile on the stack, which leads deeper."
_BACK_TO_A_FORK = "A dead end. The newest tile on the stack is back at the last fork."

Parents = dict[Position, Position]
"""For each tile found, the one that it was reached from. The start is its own."""


class Visit(NamedTuple):
    tile: Position
    why: str


@dataclass(frozen=True)
class Search:
    name: str
    visits: list[Visit]
    path: list[Position] | None

    @property
    def tiles_visited(self) -> int:
        return len({visit.tile for visit in self.visits})


def compare(maze: Maze) -> list[Search]:
    """Each goes from the start to the goal, and takes no notice of checkpoints."""
    if maze.pieces.changes_steps:
        raise MazeError("Searches are compared on mazes without doors, portals, gates or ice.")
    if max(maze.width, maze.height) > MAX_SEARCHED_SIDE:
        side = MAX_SEARCHED_SIDE
        raise MazeError(f"Searches are compared on mazes of up to {side}×{side} tiles.")
    return [
        _record("Breadth-first", _breadth_first, maze),
        _record("Depth-first", _depth_first, maze),
        _record("A*", _a_star, maze),
        _record("Wall-following", _wall_following, maze),
    ]


def _record(name: str, method: Callable[[Maze, Parents], Iterator[Visit]], maze: Maze) -> Search:
    parents, visits = {maze.start: maze.start}, []
    for visit in method(maze, parents):
        visits.append(visit)
        if visit.tile == maze.goal:
            path = [maze.goal]
            while path[-1] != maze.start:
                path.append(parents[path[-1]])
            return Search(name, visits, path[::-1])
    return Search(name, visits, None)


def _floor_beside(maze: Maze, tile: Position) -> list[Position]:
    return [it for it in neighbours(tile) if not maze.is_wall(it)]


def _breadth_first(maze: Maze, parents: Parents) -> Iterator[Visit]:
    queue = deque([(maze.start, 0)])
    while queue:
        tile, steps = queue.popleft()
        yield Visit(tile, f"Takes the oldest of {len(queue) + 1} queued: {steps} from the start.")
        for onward in _floor_beside(maze, tile):
            if onward not in parents:
                parents[onward] = tile
                queue.append((onward, steps + 1))


def _depth_first(maze: Maze, parents: Parents) -> Iterator[Visit]:
    stack, visited, last = [maze.start], set(), maze.start
    while stack:
        if (tile := stack.pop()) in visited:
            continue
        visited.add(tile)
        yield Visit(tile, _DEEPER if parents[tile] == last else _BACK_TO_A_FORK)
        last = tile
        for onward in _floor_beside(maze, tile):
            if onward not in visited:
                parents[onward] = tile
                stack.append(onward)


def _a_star(maze: Maze, parents: Parents) -> Iterator[Visit]:
    def estimate(tile: Position) -> int:
        return abs(tile[0] - maze.goal[0]) + abs(tile[1] - maze.goal[1])

    steps, heap = {maze.start: 0}, [(estimate(maze.start), estimate(maze.start), maze.start)]
    while heap:
        total, left, tile = heapq.heappop(heap)
        if total - left > steps[tile]:
            continue
        yield Visit(tile, f"Takes the lowest sum: {steps[tile]} so far + at least {left} to go.")
        for onward in _floor_beside(maze, tile):
            if onward not in steps or steps[tile] + 1 < steps[onward]:
                parents[onward], steps[onward] = tile, steps[tile] + 1
                heapq.heappush(heap, (steps[onward] + estimate(onward), estimate(onward), onward))


def _wall_following(maze: Maze, parents: Parents) -> Iterator[Visit]:
    tile, heading, states = maze.start, _CLOCKWISE.index(Direction.DOWN), set()
    yield Visit(tile, "Faces down the page, and feels for a wall on its right.")
    # Away from any wall, turning right would only go round in a square.
    while not maze.is_wall(onward := neighbour(tile, Direction.LEFT)):
        parents[onward] = tile
        tile = onward
        yield Visit(tile, "Steps to its right, until its hand meets a wall.")
    while (tile, heading) not in states and _floor_beside(maze, tile):
        states.add((tile, heading))
        ways = {turn: neighbour(tile, _CLOCKWISE[(heading + turn) % 4]) for turn in _TURNS}
        turn = next(turn for turn, onward in ways.items() if not maze.is_wall(onward))
        parents.setdefault(ways[turn], tile)
        tile, heading = ways[turn], (heading + turn) % 4
        yield Visit(tile, f"Keeps its right hand on the wall, so it {_TURNS[turn]}.")
