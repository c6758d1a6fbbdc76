"""How each tile of a maze looks to a racer who has collected certain things."""

from functools import cache
from typing import TypedDict

import numpy as np
from rich.segment import Segment
from rich.style import Style

from mazerace.grid import Position, Walls
from mazerace.movement.rule import Movement
from mazerace.pieces import Terrain
from mazerace_client.tui import palette, piece_looks, thin_walls


class WallStyle(TypedDict):
    no_color: bool
    has_thin_walls: bool


class MazeLook:
    """The walls may change after this is made, but not the ends or the pieces."""

    def __init__(self, maze: Terrain, *, no_color: bool, has_thin_walls: bool = False) -> None:
        self.movement = Movement(maze)
        self.no_color = no_color
        self.has_thin_walls = has_thin_walls
        self._maze = maze
        self._wall = palette.wall(no_color)
        self._collected = 0
        self.landmarks = self._landmarks()
        """The ends, and every piece but ice."""

    def show_collected(self, collected: int) -> list[Position]:
        """Returns the tiles that now look different."""
        if collected == self._collected:
            return []
        before, self._collected = self.landmarks, collected
        self.landmarks = self._landmarks()
        return [tile for tile, look in before.items() if self.landmarks.get(tile) != look]

    def at(self, tile: Position, floor: Segment = palette.FLOOR) -> Segment:
        """`floor` is what the tile would show if it were bare: a trail, say."""
        if self._maze.walls.item(tile):
            return self.wall_at(tile)
        if landmark := self.landmarks.get(tile):
            is_hinted_jump = floor is palette.HINT and tile in self.movement.twin_of
            return piece_looks.emphasised(landmark) if is_hinted_jump else landmark
        return piece_looks.on_ice(floor, self.no_color) if tile in self.movement.ice else floor

    def wall_at(self, tile: Position) -> Segment:
        """The inside of solid wall is left empty, so that a maze's shape shows.

        It takes a block of four tiles that touch no floor: a thinner gap would look like a way out.
        """
        (row, col), (height, width) = tile, self._maze.walls.shape
        if self.has_thin_walls and not self._is_solid(row, col, 1):
            return thin_wall(self._maze.walls, tile)
        if self.has_thin_walls:
            return palette.FLOOR
        if not self._is_solid(row, col, 1):
            return self._wall
        tops = range(max(row - 1, 0), min(row + 1, height - 1))
        lefts = range(max(col - 1, 0), min(col + 1, width - 1))
        is_inside = any(self._is_solid(top, left, 2) for top in tops for left in lefts)
        return palette.FLOOR if is_inside else self._wall

    def walls_lit_around(self, tile: Position, colour: str) -> dict[Position, Segment]:
        """Draws the eye to a tile. Only walls change, so nothing that a racer needs is hidden."""
        (row, col), (height, width) = tile, self._maze.walls.shape
        rows = range(max(row - 1, 0), min(row + 2, height))
        cols = range(max(col - 1, 0), min(col + 2, width))
        walls = [(r, c) for r in rows for c in cols if self._maze.walls.item(r, c)]
        return {wall: self.lit_wall_at(wall, colour) for wall in walls}

    def lit_wall_at(self, tile: Position, colour: str) -> Segment:
        if self.has_thin_walls:
            return thin_wall(self._maze.walls, tile, colour)
        return palette.lit_wall(colour, self.no_color)

    def has_collected(self, tile: Position) -> bool:
        return bool(self._collected & self.movement.bit_at[tile])

    def must_stay_in_sight(self, tile: Position) -> bool:
        """Whether a plan may depend on the piece there, so that no rival should hide it."""
        if tile in self.movement.bit_at:
            return not self.has_collected(tile)
        return tile in self.landmarks and tile not in (self._maze.start, self._maze.goal)

    def with_racer(self, tile: Position, racer: Segment) -> Segment:
        if self.must_stay_in_sight(tile):
            return piece_looks.under(racer, self.landmarks[tile])
        return racer

    def _is_solid(self, top: int, left: int, side: int) -> bool:
        """Whether this square, and every tile round it, is wall."""
        rows, cols = (slice(max(first - 1, 0), first + side + 1) for first in (top, left))
        # For so few tiles, this is several times quicker than numpy's `all`.
        return b"\0" not in self._maze.walls[rows, cols].tobytes()

    def _landmarks(self) -> dict[Position, Segment]:
        maze, pieces = self._maze, self._maze.pieces
        looks = {maze.start: palette.START, maze.goal: palette.GOAL}
        for tile in pieces.checkpoints:
            is_taken = self.has_collected(tile)
            looks[tile] = palette.CHECKPOINT_TAKEN if is_taken else palette.CHECKPOINT
        for index, it in enumerate(pieces.doors):
            if self.has_collected(it.key):
                looks[it.door] = piece_looks.open_door(index)
            else:
                looks[it.door] = piece_looks.locked_door(index)
                looks[it.key] = piece_looks.key(index)
        for index, pair in enumerate(pieces.portals):
            looks |= dict.fromkeys(pair, piece_looks.portal(index))
        return looks | {it.at: piece_looks.gate(it.dir) for it in pieces.gates}


def thin_wall(walls: Walls, tile: Position, colour: str = palette.WALL_COLOUR) -> Segment:
    return _line(thin_walls.glyph_at(walls, tile), colour)


@cache
def _line(glyph: str, colour: str) -> Segment:
    return Segment(glyph, Style(color=colour))


def walls_drawn(walls: Walls) -> Walls:
    """The walls that `MazeLook.wall_at` draws, for a whole maze at once."""
    padded = np.pad(walls, 1, constant_values=True)
    across = padded[:, :-3] & padded[:, 1:-2] & padded[:, 2:-1] & padded[:, 3:]
    blocks = across[:-3] & across[1:-2] & across[2:-1] & across[3:]
    inside = np.zeros_like(walls)
    for rows in (slice(-1), slice(1, None)):
        for cols in (slice(-1), slice(1, None)):
            inside[rows, cols] |= blocks
    return walls & ~inside
