"""A whole maze at a glance, two tiles to a character, with a trail and a path on it."""

import math
from functools import cache

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.racing.review import Review
from mazerace_client.tui import palette, piece_looks
from mazerace_client.tui.maze_look import MazeLook, walls_drawn
from mazerace_client.tui.maze_picture import claim_place

# When a large maze is shrunk and tiles merge, the kind with the highest number shows.
_FLOOR, _ICE, _WALL, _MISSED, _TRAIL, _PATH, _END, _CHECKPOINT = range(8)
_COLOURS = (
    None,
    piece_looks.ICE_COLOUR,
    palette.WALL_COLOUR,
    palette.MISSED_COLOUR,
    palette.TRAIL_COLOUR,
    palette.PATH_COLOUR,
    palette.GOAL_COLOUR,
    palette.CHECKPOINT_COLOUR,
)
_GLYPHS = {_MISSED: "°", _TRAIL: "·", _PATH: "•", _END: "@", _CHECKPOINT: "◆"}
# More would hide the route on so small a map.
_MOST_NUMBERED = 20


class Minimap(Widget):
    def __init__(self) -> None:
        super().__init__(classes="fill")
        self._tiles = self._spots = np.zeros((0, 0), dtype=np.uint8)
        self._pieces: dict[Position, Segment] = {}
        self._wrong_turns: list[Position] = []
        self._piece_spots: dict[Position, Segment] = {}
        """By line and column. A piece takes a whole character, since it needs its shape."""

    def show(
        self, maze: Maze, path: list[Position], review: Review | None, trail: list[Position]
    ) -> None:
        self._tiles = walls_drawn(maze.walls) * np.uint8(_WALL)
        self._pieces = _small_pieces(maze)
        turns = review.wrong_turns if review else []
        self._wrong_turns = [turn.at for turn in turns]
        for kind, positions in (
            (_ICE, maze.ice),
            (_TRAIL, trail),
            (_PATH, path),
            (_MISSED, set(path) - set(trail) if review else ()),
            # A wrong turn may be straight back along the path.
            (_TRAIL, self._wrong_turns),
            (_END, [maze.start, maze.goal]),
            (_CHECKPOINT, maze.checkpoints),
        ):
            for position in positions:
                self._tiles[position] = kind
        self.on_resize()

    def on_resize(self) -> None:
        if self._tiles.size and self.size.area:
            height, width = self._tiles.shape
            scale = math.ceil(max(height / (2 * self.size.height), width / self.size.width))
            self._spots = _shrunk(self._tiles, scale)
            self._piece_spots = {
                (row // scale // 2, col // scale): look for (row, col), look in self._pieces.items()
            }
            self._piece_spots |= self._numbers(scale)
        self.refresh()

    def _numbers(self, scale: int) -> dict[Position, Segment]:
        """Of the wrong turns, by line and column."""
        taken: set[Position] = set()
        digits = {}
        for number, (row, col) in enumerate(self._wrong_turns[:_MOST_NUMBERED], 1):
            wanted = row // scale // 2, col // scale
            y, left = claim_place(taken, wanted, len(str(number)), self._spots.shape[1])
            for x, digit in enumerate(str(number), left):
                digits[y, x] = palette.mark(digit, palette.MISTAKE_COLOUR)
        return digits

    def render_line(self, y: int) -> Strip:
        pairs = self._spots[2 * y : 2 * y + 2].T.tolist() if 2 * y < len(self._spots) else []
        segments = (
            self._piece_spots.get((y, x)) or _glyph(upper, lower, self.app.no_color)
            for x, (upper, lower) in enumerate(pairs)
        )
        return Strip(segments).simplify().adjust_cell_length(self.size.width, palette.PLAIN)


def _small_pieces(maze: Maze) -> dict[Position, Segment]:
    """Each piece in one character."""
    look = MazeLook(maze, no_color=False)
    return {
        tile: Segment(palette.initial_of(it), it.style)
        for tile, it in look.landmarks.items()
        if tile not in (maze.start, maze.goal, *maze.checkpoints)
    }


def _shrunk(tiles: NDArray[np.uint8], scale: int) -> NDArray[np.uint8]:
    """With an even number of rows. Shrunk walls would merge into a slab, so only its edge shows."""
    for axis in (0, 1):
        tiles = np.maximum.reduceat(tiles, range(0, tiles.shape[axis], scale), axis=axis)
    if scale > 1:
        tiles[(tiles == _WALL) & ~outline(tiles != _FLOOR)] = _FLOOR
    return np.pad(tiles, ((0, len(tiles) % 2), (0, 0)))


def outline(area: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The part of an area that lies open to the outside along its row or its column."""
    edge = np.zeros_like(area)
    for axis in (0, 1):
        count = area.cumsum(axis)
        edge |= (count == 1) | (count == area.sum(axis, keepdims=True))
    return edge & area


@cache
def _glyph(upper: int, lower: int, no_color: bool) -> Segment:
    if no_color:
        walls = " ▄▀█"[2 * (upper == _WALL) + (lower == _WALL)]
        if max(upper, lower) == _ICE:
            return Segment(piece_looks.ICE.text[0], palette.PLAIN)
        return Segment(_GLYPHS.get(max(upper, lower), walls), palette.PLAIN)
    if upper == lower:
        return Segment(" ", Style(bgcolor=_COLOURS[upper]))
    if lower == _FLOOR:
        return Segment("▀", Style(color=_COLOURS[upper]))
    return Segment("▄", Style(color=_COLOURS[lower], bgcolor=_COLOURS[upper]))
