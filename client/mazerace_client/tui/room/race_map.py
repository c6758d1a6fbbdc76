"""A map of a maze that scrolls, in Braille dots: eight to a character."""

import math
from itertools import groupby

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region

from mazerace.grid import Position
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.tui import palette
from mazerace_client.tui.maze_look import walls_drawn
from mazerace_client.tui.widgets.minimap import outline

Dots = NDArray[np.bool_]

_BRAILLE = 0x2800
_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_WALLS = Style(color=palette.WALL_COLOUR)
_IN_VIEW = Style(color=palette.PATH_COLOUR)
_TRAIL = Style(color=palette.TRAIL_COLOUR, bold=True)


class RaceMap:
    """With a dot for each tile it shows the walls. Shrunk, it shows only the maze's edge."""

    def __init__(self, race: RaceState, columns: int, lines: int) -> None:
        self._race = race
        height, width = race.maze.walls.shape
        self._scale = scale = math.ceil(max(height / (4 * lines), width / (2 * columns)))
        self._shape = math.ceil(height / scale / 4) * 4, math.ceil(width / scale / 2) * 2
        self._trail = np.zeros(self._shape, dtype=np.bool_)
        self._steps_drawn = 0
        walls = race.maze.walls
        self._walls = self._shrunk(np.ones_like(walls) if race.start.fog else walls_drawn(walls))
        if scale > 1 or race.start.fog:
            self._walls = outline(self._walls)
        self._drawn: object = None
        self._lines: list[Text] = []

    def lines(self, window: Region, marks: dict[Position, Segment]) -> list[Text]:
        """`window` is the tiles in view. Where marks share a character, the last shows."""
        scale = self._scale
        spots = {(row // scale // 4, col // scale // 2): it for (row, col), it in marks.items()}
        states = self._race.runner.states if self._race.runner else []
        for row, col in (state.tile for state in states[self._steps_drawn :]):
            self._trail[row // scale, col // scale] = True
        self._steps_drawn = len(states)
        if self._drawn != (wanted := (window, spots, self._trail.tobytes())):
            self._drawn, self._lines = wanted, self._draw(window, spots)
        return self._lines

    def _draw(self, window: Region, spots: dict[Position, Segment]) -> list[Text]:
        maze, scale = self._race.maze, self._scale
        height, width = maze.walls.shape
        left, top, right, bottom = window.intersection(Region(0, 0, width, height)).corners
        in_view = np.zeros(self._shape, dtype=np.bool_)
        in_view[top // scale : -(-bottom // scale), left // scale : -(-right // scale)] = True
        walls = self._walls
        if scale == 1 and self._race.start.fog:
            walls = walls | self._shrunk(maze.walls)
        framed = walls & in_view if scale == 1 else outline(in_view)
        walls_at, framed_at, trail_at = map(_characters, (walls, framed, self._trail))
        codes = np.where(trail_at, trail_at, walls_at | framed_at).tolist()
        layers = np.where(trail_at, 2, framed_at > 0).tolist()
        styles = _WALLS, _IN_VIEW, _TRAIL
        cells = [
            [(chr(_BRAILLE + code) if code else " ", styles[layer]) for code, layer in pairs]
            for pairs in map(zip, codes, layers)
        ]
        for (y, x), mark in spots.items():
            cells[y][x] = palette.initial_of(mark), mark.style or palette.PLAIN
        runs = (groupby(line, key=lambda cell: cell[1]) for line in cells)
        return [
            Text.assemble(*(("".join(sign for sign, _ in run), style) for style, run in line))
            for line in runs
        ]

    def _shrunk(self, tiles: Dots) -> Dots:
        for axis in (0, 1):
            starts = range(0, tiles.shape[axis], self._scale)
            tiles = np.logical_or.reduceat(tiles, starts, axis=axis)
        dots = np.zeros(self._shape, dtype=np.bool_)
        dots[: tiles.shape[0], : tiles.shape[1]] = tiles
        return dots


def _characters(dots: Dots) -> NDArray[np.intp]:
    codes: NDArray[np.intp] = np.einsum(
        "yrxc,rc->yx", dots.reshape(len(dots) // 4, 4, -1, 2), _BITS
    )
    return codes
