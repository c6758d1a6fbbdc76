"""A still picture of a whole maze, as large as its space allows. A character is two pixels."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from mazerace.grid import Position, apart, positions_of
from mazerace.maze import Maze
from mazerace_client.tui import large_tiles, palette, piece_looks
from mazerace_client.tui.maze_look import MazeLook, walls_drawn

_LARGEST_SCALE = 6


class Ink(IntEnum):
    """Without colour, a character shows the higher of its two pixels."""

    FLOOR, ICE, WALL, FOG, MISSED, TRAIL, PATH = range(7)

    @property
    def colour(self) -> str | None:
        return {
            Ink.ICE: piece_looks.ICE_COLOUR,
            Ink.WALL: palette.WALL_COLOUR,
            Ink.MISSED: palette.MISSED_COLOUR,
            Ink.TRAIL: palette.TRAIL_COLOUR,
            Ink.PATH: palette.PATH_COLOUR,
        }.get(self)


_GLYPHS = {Ink.ICE: "░", Ink.FOG: "░", Ink.MISSED: "°", Ink.TRAIL: "·", Ink.PATH: "•"}


@dataclass(frozen=True)
class MazePicture:
    maze: Maze
    routes: Sequence[tuple[Ink, Sequence[Position]]] = ()
    """Later ones are drawn over earlier ones."""
    marks: Mapping[Position, Segment] = field(default_factory=dict)
    """Drawn over the pieces. None of them hides another."""
    fog: Collection[Position] = ()

    def scale_within(self, width: int, height: int) -> int:
        """Pixels to a tile, or 0 if the maze doesn't fit."""
        return min(width // self.maze.width, 2 * height // self.maze.height, _LARGEST_SCALE)

    def lines(
        self, width: int, height: int, *, no_color: bool, has_thin_walls: bool = False
    ) -> list[Text]:
        scale = self.scale_within(width, height)
        has_thin_walls = has_thin_walls and scale > 1
        if has_thin_walls or (no_color and scale > 1):
            scale -= scale % 2  # A glyph can't stand for half a character.
        if not scale:
            return []
        pixels = self._pixels(scale, thin_routes=scale > 2 and not no_color)
        pixels = np.pad(pixels, ((0, len(pixels) % 2), (0, 0)))
        pairs = np.stack([pixels[::2], pixels[1::2]], axis=-1).tolist()
        looks = {(a, b): _character(a, b, no_color) for a in Ink for b in Ink}
        cells = [[looks[upper, lower] for upper, lower in row] for row in pairs]
        maze_look = MazeLook(self.maze, no_color=no_color, has_thin_walls=has_thin_walls)
        if has_thin_walls:
            for tile in {*positions_of(self.maze.walls)}.difference(self.fog):
                lines = large_tiles.enlarged(maze_look.wall_at(tile), None, scale // 2)
                _write(cells, _corner(tile, scale), [line for (line,) in lines])
        for tile, look in maze_look.landmarks.items():
            if tile not in self.fog:
                _write(cells, _corner(tile, scale), _label(look, scale))
        taken: set[Position] = set()
        for tile, look in self.marks.items():
            label = _label(look, scale)
            corner = claim_place(taken, _corner(tile, scale), len(label[0].text), len(cells[0]))
            _write(cells, corner, label)
        return [_joined(row) for row in cells]

    def _pixels(self, scale: int, *, thin_routes: bool) -> NDArray[np.uint8]:
        tiles = walls_drawn(self.maze.walls) * np.uint8(Ink.WALL)
        for ink, positions in ((Ink.ICE, self.maze.ice), (Ink.FOG, self.fog)):
            for tile in positions:
                tiles[tile] = ink
        pixels = tiles.repeat(scale, axis=0).repeat(scale, axis=1)
        inset = 1 if thin_routes else 0
        for ink, route in self.routes:
            steps = [(a, b) for a, b in pairwise(route) if apart(a, b) == 1]
            for ends in {*steps, *((tile, tile) for tile in route)}:
                (top, left), (bottom, right) = sorted(ends)
                rows = slice(top * scale + inset, (bottom + 1) * scale - inset)
                pixels[rows, left * scale + inset : (right + 1) * scale - inset] = ink
        return pixels


def claim_place(taken: set[Position], wanted: Position, wide: int, width: int) -> Position:
    """Where tiles share a character, a mark moves along its line until it hides no other."""
    y, x = wanted
    places = sorted(range(width - wide + 1), key=lambda it: abs(it - x))
    free = next((it for it in places if taken.isdisjoint((y, it + n) for n in range(wide))), x)
    taken.update((y, free + n) for n in range(wide))
    return y, free


def swatch_of(ink: Ink, no_color: bool) -> Text:
    return palette.swatch(_character(ink, ink, no_color)) + palette.swatch(
        _character(ink, ink, no_color)
    )


def _corner(tile: Position, scale: int) -> Position:
    """The first line and column that are wholly the tile's, where it has any."""
    return (tile[0] * scale + (scale > 1)) // 2, tile[1] * scale


def _label(look: Segment, scale: int) -> list[Segment]:
    """A tile's look, as lines that fill as much of it as whole characters can."""
    if scale == 1:
        is_number = look.text.strip().isdigit()
        return [Segment(look.text.strip() if is_number else palette.initial_of(look), look.style)]
    if look is palette.GOAL:
        return [Segment((look.text * scale)[:scale], look.style)] * (scale // 2)
    text = (look.text.strip() if scale % 2 else look.text).center(scale)
    return [
        Segment(text if y == (scale - 1) // 4 else " " * scale, look.style)
        for y in range(scale // 2)
    ]


def _write(cells: list[list[Segment]], corner: Position, label: list[Segment]) -> None:
    for y, line in enumerate(label, corner[0]):
        for x, character in enumerate(line.text, corner[1]):
            cells[y][x] = Segment(character, line.style)


def _joined(cells: list[Segment]) -> Text:
    runs = groupby(cells, key=lambda it: it.style or palette.PLAIN)
    return Text.assemble(*(("".join(it.text for it in run), style) for style, run in runs))


def _character(upper: Ink, lower: Ink, no_color: bool) -> Segment:
    if no_color:
        walls = " ▄▀█"[2 * (upper == Ink.WALL) + (lower == Ink.WALL)]
        return Segment(_GLYPHS.get(max(upper, lower), walls), palette.PLAIN)
    if max(upper, lower) == Ink.FOG:
        return Segment(_GLYPHS[Ink.FOG], palette.FOG.style)
    if upper == lower:
        return Segment(" ", Style(bgcolor=upper.colour))
    if lower.colour is None:
        return Segment("▀", Style(color=upper.colour))
    return Segment("▄", Style(color=lower.colour, bgcolor=upper.colour))
