"""Fog: bright near the racer, dim where they have been, and dark elsewhere."""

import math

from rich.segment import Segment
from rich.style import Style

from mazerace.grid import Position
from mazerace_client.tui import palette

# From the nearest to the furthest in sight, and last what is only remembered.
_WALLS = [f"color({number})" for number in (223, 180, 180, 137, 95, 60)]
_FLOORS = [f"color({number})" for number in (238, 237, 236, 235, 234, 233)]
_REMEMBERED = len(_WALLS) - 1

UNSEEN = Segment(palette.FOG.text, Style(color="color(234)", bgcolor="color(16)"))


class Torchlight:
    def __init__(self, radius: int) -> None:
        reach = range(-radius, radius + 1)
        self._around = {
            (down, across): max(0, math.ceil(_REMEMBERED * distance / radius) - 1)
            for down in reach
            for across in reach
            if (distance := math.hypot(down, across)) <= radius
        }
        self._centre: Position | None = None
        self._dimness: dict[Position, int] = {}

    def move_to(self, centre: Position) -> list[Position]:
        """Returns the tiles that now look different."""
        if centre == self._centre:
            return []
        self._centre, before, (row, col) = centre, self._dimness, centre
        self._dimness = {(row + r, col + c): it for (r, c), it in self._around.items()}
        return [tile for tile, _ in before.items() ^ self._dimness.items()]

    def is_lit(self, tile: Position) -> bool:
        return tile in self._dimness

    def wall_colour(self, tile: Position) -> str:
        return _WALLS[self._dimness.get(tile, _REMEMBERED)]

    def floor_colour(self, tile: Position) -> str:
        return _FLOORS[self._dimness.get(tile, _REMEMBERED)]
