"""A maze with its pieces as a drawing, one symbol to a tile, and as a stage's file."""

import json

import msgspec
import numpy as np

from mazerace.grid import Direction, MazeError, positions_of
from mazerace.maze import Maze
from mazerace.maze_data import MazeData
from mazerace.pieces import Door, Gate

ARROWS = dict(zip(Direction, "^v<>", strict=True))
DOORS, PORTALS = "XYZ", "1234"
SYMBOLS_OF = {
    "checkpoints": "C",
    "doors": DOORS + DOORS.lower(),
    "portals": PORTALS,
    "gates": "".join(ARROWS.values()),
    "ice": "~",
}
_SYMBOLS = "#.SG" + "".join(SYMBOLS_OF.values())


def maze_of(drawing: str) -> Maze:
    """C is a checkpoint, X Y Z doors with keys x y z, digits portals, arrows gates and ~ ice."""
    _check(drawing)
    symbols = np.array([list(row) for row in drawing.split()])
    at = {it: positions_of(symbols == it) for it in _SYMBOLS}
    return Maze(
        symbols == "#",
        at["S"][0],
        at["G"][0],
        at["C"],
        doors=[Door(at[it][0], at[it.lower()][0]) for it in DOORS if at[it]],
        portals=[(at[it][0], at[it][1]) for it in PORTALS if at[it]],
        gates=[Gate(tile, way) for way, it in ARROWS.items() for tile in at[it]],
        ice=at["~"],
    )


def _check(drawing: str) -> None:
    rows, count = drawing.split(), drawing.count
    if len({len(row) for row in rows}) != 1 or "".join(rows).strip(_SYMBOLS):
        raise MazeError(f"A drawing's rows must be equally long and hold only {_SYMBOLS}")
    if (count("S"), count("G")) != (1, 1):
        raise MazeError("A drawing needs one S and one G.")
    if any((count(it), count(it.lower())) not in ((0, 0), (1, 1)) for it in DOORS):
        raise MazeError("A door and its key are each drawn once.")
    if any(count(it) not in (0, 2) for it in PORTALS):
        raise MazeError("A portal's number is drawn twice.")


def drawing_of(maze: Maze) -> str:
    symbol_at = {maze.start: "S", maze.goal: "G"}
    symbol_at |= dict.fromkeys(maze.checkpoints, "C") | dict.fromkeys(maze.ice, "~")
    symbol_at |= {gate.at: ARROWS[gate.dir] for gate in maze.gates}
    for it, letter in zip(maze.doors, DOORS, strict=False):
        symbol_at |= {it.door: letter, it.key: letter.lower()}
    for pair, number in zip(maze.portals, PORTALS, strict=False):
        symbol_at |= dict.fromkeys(pair, number)
    return "\n".join(
        "".join(symbol_at.get((row, col), tile) for col, tile in enumerate(tiles))
        for row, tiles in enumerate(maze.rows())
    )


def file_text_of(maze: Maze) -> str:
    """JSON with a line for each row and each kind of piece, so that a diff can be read."""
    fields = msgspec.to_builtins(MazeData.of(maze))
    rows = ",\n".join(f'    "{row}"' for row in fields.pop("rows"))
    others = ",\n".join(f'  "{name}": {json.dumps(value)}' for name, value in fields.items())
    return f'{{\n  "rows": [\n{rows}\n  ],\n{others}\n}}\n'
