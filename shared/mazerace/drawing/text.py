"""A maze as lines of text."""

import numpy as np
from numpy.typing import NDArray

from mazerace.drawing.inks import Ink, inks_of
from mazerace.grid import Direction, Position, Walls
from mazerace.pieces import Pieces, Terrain

NARROW_FLOOR = "_"
"""Floor that is always one tile, however the walls around it pair up."""

# One symbol for each Ink: floor, wall, path, start, goal, both ends, checkpoint.
_ALPHABETS = {"text": b" #*SG&C", "x": b" X.***", "zero": b" 0****"}
_DOORS, _KEYS, _PORTALS, _ICE = "PQR", "pqr", "1234", "~"
_ARROWS = {Direction.UP: "^", Direction.DOWN: "v", Direction.LEFT: "<", Direction.RIGHT: ">"}

LEGEND_HEADING = "Pieces in this drawing:"
"""The reader knows a drawing with pieces by this line, and refuses it."""


def text_of(
    maze: Terrain,
    form: str = "text",
    path: list[Position] | None = None,
    reached: NDArray[np.bool_] | None = None,
) -> str:
    """One of the text forms, with the `reached` floor dotted, and a legend for any pieces."""
    inks = inks_of(maze, path)
    tiles = np.frombuffer(_ALPHABETS[form], dtype=np.uint8)[inks]
    if reached is not None:
        tiles[reached & (inks == Ink.FLOOR)] = ord(".")
    if maze.pieces.changes_steps:
        _mark_pieces(tiles, maze.pieces)
    if _has_open_side(maze.walls) or tile_width(maze.walls) > 1:
        # Blank floor would be read back as indentation, or as part of a wide tile.
        tiles[tiles == ord(" ")] = ord(NARROW_FLOOR)
    drawing = "".join(row.tobytes().decode() + "\n" for row in tiles)
    return drawing + _legend(maze.pieces) if maze.pieces.changes_steps else drawing


def _mark_pieces(tiles: NDArray[np.uint8], pieces: Pieces) -> None:
    """Ice goes under a path or dots, which would otherwise never show on a rink."""
    for tile in pieces.ice:
        if tiles[tile] == ord(" "):
            tiles[tile] = ord(_ICE)
    for it, door, key in zip(pieces.doors, _DOORS, _KEYS, strict=False):
        tiles[it.door], tiles[it.key] = ord(door), ord(key)
    for (one, other), number in zip(pieces.portals, _PORTALS, strict=False):
        tiles[one] = tiles[other] = ord(number)
    for gate in pieces.gates:
        tiles[gate.at] = ord(_ARROWS[gate.dir])


def _legend(pieces: Pieces) -> str:
    doors = len(pieces.doors)
    symbols = {
        "checkpoints": "C",
        "doors": _DOORS[:doors],
        "portals": _PORTALS[: len(pieces.portals)],
        "gates": "".join(_ARROWS.values()),
        "ice": _ICE,
    }
    rules = pieces.rules()
    if doors:
        # Letters have no shapes to match.
        rules["doors"] = f"A door opens once you have touched its key: {' '.join(_KEYS[:doors])}."
    lines = [f"  {' '.join(symbols[kind]):<9}{rule}\n" for kind, rule in rules.items()]
    return "".join([f"{LEGEND_HEADING}\n", *lines])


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
