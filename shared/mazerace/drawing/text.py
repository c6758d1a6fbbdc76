"""A maze as lines of text."""

import numpy as np
from numpy.typing import NDArray

from mazerace.drawing.inks import Ink, inks_of
from mazerace.grid import Position, Walls
from mazerace.pieces import Terrain

NARROW_FLOOR = "_"
"""Floor that is always one tile, however the walls around it pair up."""

# One symbol for each Ink: floor, wall, path, start, goal, both ends, checkpoint.
_ALPHABETS = {"text": b" #*SG&C", "x": b" X.***", "zero": b" 0****"}


def text_of(
    maze: Terrain,
    form: str = "text",
    path: list[Position] | None = None,
    reached: NDArray[np.bool_] | None = None,
) -> str:
    """One of the text forms, with the `reached` floor dotted."""
    inks = inks_of(maze, path)
    tiles = np.frombuffer(_ALPHABETS[form], dtype=np.uint8)[inks]
    if reached is not None:
        tiles[reached & (inks == Ink.FLOOR)] = ord(".")
    if _has_open_side(maze.walls) or tile_width(maze.walls) > 1:
        # Blank floor would be read back as indentation, or as part of a wide tile.
        tiles[tiles == ord(" ")] = ord(NARROW_FLOOR)
    return "".join(row.tobytes().decode() + "\n" for row in tiles)


def tile_width(walls: Walls) -> int:
    """2 or 3 if every wall of a walled maze is that wide, as is done to get square tiles."""
    for width in (2, 3):
        is_even = np.array_equal(walls, walls[:, ::width].repeat(width, axis=1))
        if is_even and walls.shape[1] >= 3 * width and walls[:, 0].mean() > 0.5:
            return width
    return 1


def _has_open_side(walls: Walls) -> bool:
    sides = walls[0], walls[-1], walls[:, 0], walls[:, -1]
    is_open_across = not (walls.any(axis=0).all() and walls.any(axis=1).all())
    return is_open_across or any(side.mean() <= 0.5 for side in sides)
