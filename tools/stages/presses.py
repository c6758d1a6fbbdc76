"""A maze as a player steers it: the places where a run stops, and the presses between them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import networkx as nx  # type: ignore[import-untyped]

from mazerace.grid import Direction
from mazerace.maze import Maze
from mazerace.movement.rule import Movement, State
from mazerace.wire.to_client import Layout
from mazerace_client.core.race.known_maze import KnownMaze
from mazerace_client.core.race.steering import Running


class Press(NamedTuple):
    way: Direction
    steps: int
    stop: State


Cost = Callable[[Press], float]


def steps_in(route: Sequence[Press]) -> int:
    return sum(press.steps for press in route)


def known_in_full(maze: Maze) -> KnownMaze:
    ends_and_size = maze.start, maze.goal, maze.width, maze.height
    return KnownMaze(Layout(*ends_and_size, maze.rows(), **maze.pieces.piece_fields()))


class PressGraph:
    """Every press that can be made at rest, as the terminal client's steering carries it out."""

    def __init__(self, maze: Maze) -> None:
        self.movement = Movement(maze)
        self.start = self.movement.start
        self.presses_at: dict[State, list[Press]] = {}
        self._known = known_in_full(maze)
        waiting = [self.start]
        while waiting:
            if (state := waiting.pop()) not in self.presses_at:
                ways = () if self.movement.is_finished(state) else self.movement.ways(state)
                self.presses_at[state] = [self._press(state, way) for way in ways]
                waiting += (press.stop for press in self.presses_at[state])

    def _press(self, state: State, way: Direction) -> Press:
        steering = Running(self.movement, self._known)
        steering.press(way, state)
        passed = {state}
        steps = 0
        while direction := state.heading or steering.next_step(state):
            state, steps = self.movement.ways(state)[direction], steps + 1
            if state in passed and not state.heading:
                break  # A ring with no junction would be run for ever.
            passed.add(state)
        return Press(way, steps, state)

    def cost_to_finish(self, cost: Cost) -> dict[State, float]:
        """The least, from each stop that has a way to finish."""
        backwards = nx.MultiDiGraph()
        backwards.add_weighted_edges_from(
            (press.stop, state, cost(press))
            for state, presses in self.presses_at.items()
            for press in presses
        )
        finishes = set(filter(self.movement.is_finished, self.presses_at))
        return dict(nx.multi_source_dijkstra_path_length(backwards, finishes))

    def best_route(self, cost: Cost) -> list[Press]:
        left = self.cost_to_finish(cost)
        route: list[Press] = []
        state = self.start
        while presses := self.presses_at[state]:
            route.append(min(presses, key=lambda it: cost(it) + left[it.stop]))
            state = route[-1].stop
        return route

    def routes_within(self, cost: Cost, most: float) -> Iterator[list[Press]]:
        """Those that cost no more than `most`, and never come back to a state."""
        left = self.cost_to_finish(cost)

        def onward(route: list[Press], state: State, spare: float) -> Iterator[list[Press]]:
            if self.movement.is_finished(state):
                yield route
            passed = {self.start, *(press.stop for press in route)}
            for press in self.presses_at[state]:
                if press.stop not in passed and cost(press) + left[press.stop] <= spare:
                    yield from onward([*route, press], press.stop, spare - cost(press))

        return onward([], self.start, most)
