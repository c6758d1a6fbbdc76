"""A maze as far as its file tells: the walls, and whatever is marked on the floor."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from mazerace.maze import Position, Walls


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Sketch:
    walls: Walls
    locate: Callable[[Position], str]
    """Words that help a person find a tile in the file."""
    marks: dict[str, list[Position]] = field(default_factory=dict)
