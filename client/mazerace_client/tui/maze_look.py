"""How each tile of a maze looks to a racer who has collected certain things."""

import numpy as np
from rich.segment import Segment

from mazerace.grid import Position, Walls
from mazerace.movement.rule import Movement
from mazerace.pieces import Terrain
from mazerace_client.tui import palette, piece_looks


class MazeLook:
    """The walls may change after this is made, but not the ends or the pieces."""

    def __init__(self, maze: Terrain, *, no_color: bool) -> None:
        self.movement = Movement(maze)
        self.no_color = no_color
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
        """Wall that touches no floor is left empty, so that a maze's shape shows."""
        row, col = tile
        around = self._maze.walls[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2]
        return self._wall if b"\0" in around.tobytes() else palette.FLOOR

    def walls_lit_around(self, tile: Position, colour: str) -> dict[Position, Segment]:
        """Draws the eye to a tile. Only walls change, so nothing that a racer needs is hidden."""
        (row, col), (height, width) = tile, self._maze.walls.shape
        rows = range(max(row - 1, 0), min(row + 2, height))
        cols = range(max(col - 1, 0), min(col + 2, width))
        lit = palette.lit_wall(colour, self.no_color)
        return {(r, c): lit for r in rows for c in cols if self._maze.walls.item(r, c)}

    def has_collected(self, tile: Position) -> bool:
        return bool(self._collected & self.movement.bit_at[tile])

    def must_stay_in_sight(self, tile: Position) -> bool:
        """Whether a plan may depend on the piece there, so that no rival should hide it."""
        if tile in self.movement.bit_at:
            return not self.has_collected(tile)
        return tile in self.landmarks and tile not in (self._maze.start, self._maze.goal)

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


def walls_beside_floor(walls: Walls) -> Walls:
    """The walls that `MazeLook.wall_at` draws, for a whole maze at once."""
    floor = np.pad(~walls, 1)
    across = floor[:, :-2] | floor[:, 1:-1] | floor[:, 2:]
    return walls & (across[:-2] | across[1:-1] | across[2:])
