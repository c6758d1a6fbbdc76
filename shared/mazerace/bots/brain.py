"""What a bot is shown, and what it must answer."""

from collections.abc import Collection
from typing import Protocol

from mazerace.maze import Direction, Position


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


class Brain(Protocol):
    def choose(self, view: View) -> Direction: ...
