"""What a step does. The browser's copy is static/game/movement.js; tests/cases/ checks both."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from mazerace.grid import DIRECTION_OF, LETTERS, Direction, Position, direction_to, neighbour
from mazerace.pieces import Terrain


class State(NamedTuple):
    """All that decides where a racer's next step leads, and how far they have to go."""

    tile: Position
    collected: int = 0
    """A bit for each of `Movement.pickups` that the racer has touched."""


class Movement:
    def __init__(self, terrain: Terrain) -> None:
        self.terrain = terrain
        self.start = State(terrain.start)
        self.pickups = terrain.pieces.checkpoints
        """The tiles that a racer collects by touching them."""
        self.bit_at = {tile: 1 << index for index, tile in enumerate(self.pickups)}
        self.needed = (1 << len(self.pickups)) - 1
        """The bits to collect before the goal counts."""
        self._is_wall = terrain.is_wall
        self._goal = terrain.goal

    def step(self, state: State, direction: Direction) -> State | None:
        """None if the racer can't step that way."""
        tile = neighbour(state.tile, direction)
        if self._is_wall(tile):
            return None
        return State(tile, state.collected | self.bit_at.get(tile, 0))

    def is_finished(self, state: State) -> bool:
        return state.tile == self._goal and state.collected & self.needed == self.needed

    def ways(self, state: State) -> dict[Direction, State]:
        steps = ((direction, self.step(state, direction)) for direction in Direction)
        return {direction: after for direction, after in steps if after}

    def is_stop(self, before: State, after: State) -> bool:
        """Whether a run stops after this step even in a corridor, since the way on may be back."""
        return after.tile == self._goal or after.collected != before.collected

    def targets(self, state: State) -> list[Position]:
        """The tiles still to be touched before the goal counts."""
        missing = self.needed & ~state.collected
        return [tile for tile, bit in self.bit_at.items() if bit & missing]

    def states_along(self, route: str) -> list[State]:
        """The start, then the state after each letter. A step that can't be taken goes nowhere."""
        states = [self.start]
        for letter in route:
            states.append(self.step(states[-1], DIRECTION_OF[letter]) or states[-1])
        return states

    def path_of(self, route: str) -> list[Position]:
        return [state.tile for state in self.states_along(route)]

    def route_of(self, path: Iterable[Position]) -> str:
        return "".join(LETTERS[direction_to(here, there)] for here, there in pairwise(path))


def pickup_indexes(collected: int) -> tuple[int, ...]:
    return tuple(index for index in range(collected.bit_length()) if collected >> index & 1)
