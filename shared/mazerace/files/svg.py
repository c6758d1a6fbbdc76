"""SVG pictures, for printing."""

import numpy as np

from mazerace.files.picture import COLOURS, Ink
from mazerace.maze import Maze, Position

_TILE_PIXELS = 12


def svg_of(maze: Maze, path: list[Position]) -> str:
    """One unit a tile. For grey print: start a disc, goal a square, checkpoints diamonds."""
    (start_row, start_col), (goal_row, goal_col) = maze.start, maze.goal
    points = " ".join(f"{col + 0.5},{row + 0.5}" for row, col in path)
    solution = (
        f'<polyline points="{points}" fill="none" stroke="{_hex(Ink.PATH)}" '
        'stroke-width="0.4" stroke-linejoin="round"/>\n'
    )
    checkpoints = "".join(
        f'<path d="M{col}.5 {row}l.5 .5-.5 .5-.5-.5z" fill="{_hex(Ink.CHECKPOINT)}"/>\n'
        for row, col in maze.checkpoints
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {maze.width} {maze.height}" '
        f'width="{maze.width * _TILE_PIXELS}" height="{maze.height * _TILE_PIXELS}">\n'
        f'<rect width="100%" height="100%" fill="{_hex(Ink.FLOOR)}"/>\n'
        f'<path fill="{_hex(Ink.WALL)}" shape-rendering="crispEdges" d="{_wall_runs(maze)}"/>\n'
        f"{solution if path else ''}{checkpoints}"
        f'<circle cx="{start_col + 0.5}" cy="{start_row + 0.5}" r="0.4" '
        f'fill="{_hex(Ink.START)}"/>\n'
        f'<rect x="{goal_col}.1" y="{goal_row}.1" width="0.8" height="0.8" '
        f'fill="{_hex(Ink.GOAL)}"/>\n'
        "</svg>\n"
    )


def _wall_runs(maze: Maze) -> str:
    lines = []
    for row, walls in enumerate(maze.walls):
        runs = np.flatnonzero(np.diff(walls, prepend=False, append=False)).reshape(-1, 2)
        lines.append("".join(f"M{left} {row}H{right}v1H{left}z" for left, right in runs.tolist()))
    return "\n".join(lines)


def _hex(ink: Ink) -> str:
    return "#" + bytes(COLOURS[ink]).hex()
