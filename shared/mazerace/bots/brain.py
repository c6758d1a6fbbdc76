"""What a bot is shown, and what it must answer."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

import numpy as np

from mazerace.maze import Direction, Position, Walls

_IS_WALL = (False, True, None)


class View(Protocol):
    """No more than a person in the bot's place would see."""

    @property
    def position(self) -> Position: ...
    @property
    def goal(self) -> Position: ...
    @property
    def checkpoints(self) -> Collection[Position]:
        """Those still to be touched."""

    def is_wall(self, row: int, col: int) -> bool | None:
        """None where the tile has not been seen."""


class Glimpse(NamedTuple):
    """A View that holds nothing unseen, so it can be handed to anybody's code."""

    position: Position
    goal: Position
    checkpoints: tuple[Position, ...]
    tiles: bytes
    width: int

    def is_wall(self, row: int, col: int) -> bool | None:
        if 0 <= col < self.width and 0 <= (number := row * self.width + col) < len(self.tiles):
            return _IS_WALL[self.tiles[number]]
        return True


def tiles_seen(walls: Walls, seen: Walls) -> bytes:
    """As a Glimpse keeps them."""
    return np.where(seen, walls, np.uint8(_IS_WALL.index(None))).tobytes()


class Forfeit(Exception):
    """A bot is out of this race. The message says why, and is fit to show its author."""


class Driver(Protocol):
    """A bot in one race."""

    def plan(self, view: Glimpse) -> tuple[Direction, float]:
        """The next step, and how many seconds after the last one to take it. May raise Forfeit."""
