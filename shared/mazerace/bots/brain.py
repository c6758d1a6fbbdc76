"""What a bot is shown, and what it must answer."""

from collections.abc import Collection
from typing import NamedTuple, Protocol, Self

import numpy as np

from mazerace.grid import Direction, Position, Walls
from mazerace.movement.rule import Movement, State

_IS_WALL = (False, True, None)


class View(Protocol):
    """No more than a person in the bot's place would see."""

    @property
    def position(self) -> Position: ...
    @property
    def goal(self) -> Position: ...
    @property
    def targets(self) -> Collection[Position]:
        """The tiles still to be touched before the goal counts."""

    def is_wall(self, row: int, col: int) -> bool | None:
        """None where the tile has not been seen."""


class SealedView(NamedTuple):
    """A View that holds nothing unseen, so it can be handed to anybody's code."""

    position: Position
    goal: Position
    targets: tuple[Position, ...]
    tiles: bytes
    width: int

    @classmethod
    def of(cls, movement: Movement, state: State, tiles: bytes) -> Self:
        terrain, targets = movement.terrain, tuple(movement.targets(state))
        return cls(state.tile, terrain.goal, targets, tiles, terrain.walls.shape[1])

    @property
    def checkpoints(self) -> tuple[Position, ...]:
        """The name by which the manual gives users' bots their targets."""
        return self.targets

    def is_wall(self, row: int, col: int) -> bool | None:
        if 0 <= col < self.width and 0 <= (number := row * self.width + col) < len(self.tiles):
            return _IS_WALL[self.tiles[number]]
        return True


def tiles_seen(walls: Walls, seen: Walls) -> bytes:
    """As a SealedView keeps them."""
    return np.where(seen, walls, np.uint8(_IS_WALL.index(None))).tobytes()


class Forfeit(Exception):
    """A bot is out of this race. The message says why, and is fit to show its author."""


class Driver(Protocol):
    """A bot in one race."""

    def plan(self, view: SealedView) -> tuple[Direction, float]:
        """The next step, and how many seconds after the last one to take it. May raise Forfeit."""
