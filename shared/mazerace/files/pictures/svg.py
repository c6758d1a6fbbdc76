"""Our SVG of a plain maze: writing it, and reading it back exactly."""

import re

import numpy as np

from mazerace.drawing.figures import Colour
from mazerace.drawing.inks import COLOURS, Ink
from mazerace.drawing.outside import OUTSIDE_COLOUR, blank_walls
from mazerace.files.sketch import Sketch
from mazerace.grid import Position, Walls, check_size
from mazerace.maze import Maze

_TILE_PIXELS = 12
_SIZE = re.compile(r'<svg xmlns="[^"]*" viewBox="0 0 (\d{1,9}) (\d{1,9})"')
_RUN = re.compile(r"M(\d{1,4}) (\d{1,4})H(\d{1,4})v1H")
_START = re.compile(r'<circle cx="(\d{1,4})\.5" cy="(\d{1,4})\.5"')
_GOAL = re.compile(r'<rect x="(\d{1,4})\.1" y="(\d{1,4})\.1"')
_CHECKPOINT = re.compile(r'<path d="M(\d{1,4})\.5 (\d{1,4})l')
_SOLUTION = re.compile(r"<polyline [^>]*>")


def svg_of(maze: Maze, path: list[Position]) -> str:
    """One unit a tile. For grey print: start a disc, goal a square, checkpoints diamonds."""
    (start_row, start_col), (goal_row, goal_col) = maze.start, maze.goal
    blank = blank_walls(maze)
    checkpoints = "".join(
        f'<path d="M{col}.5 {row}l.5 .5-.5 .5-.5-.5z" fill="{_hex(Ink.CHECKPOINT)}"/>\n'
        for row, col in maze.checkpoints
    )
    return (
        f"{svg_opening(maze.width, maze.height, _TILE_PIXELS)}"
        f"{wall_path(blank, OUTSIDE_COLOUR) if blank.any() else ''}"
        f"{wall_path(maze.walls & ~blank, COLOURS[Ink.WALL])}"
        f"{solution_line(path) if path else ''}{checkpoints}"
        f'<circle cx="{start_col + 0.5}" cy="{start_row + 0.5}" r="0.4" '
        f'fill="{_hex(Ink.START)}"/>\n'
        f'<rect x="{goal_col}.1" y="{goal_row}.1" width="0.8" height="0.8" '
        f'fill="{_hex(Ink.GOAL)}"/>\n'
        "</svg>\n"
    )


def sketch_our_svg(text: str) -> Sketch | None:
    """None unless the text is just what `svg_of` writes, so an edited file is read as a picture."""
    if not (size := _SIZE.match(text)):
        return None
    starts, goals, checkpoints = (
        [(int(row), int(col)) for col, row in shape.findall(text)]
        for shape in (_START, _GOAL, _CHECKPOINT)
    )
    if not (starts and goals):
        return None
    check_size(int(size[1]), int(size[2]))
    walls = np.zeros((int(size[2]), int(size[1])), dtype=np.bool_)
    for run in _RUN.finditer(text):
        left, row, right = map(int, run.groups())
        walls[row : row + 1, left:right] = True
    maze = Maze(walls, starts[0], goals[0], checkpoints)
    if svg_of(maze, []).split() != _SOLUTION.sub("", text, count=1).split():
        return None
    return Sketch(walls, str, {"S": starts, "G": goals}, maze.pieces)


def svg_opening(width: int, height: int, tile_pixels: int) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width * tile_pixels}" height="{height * tile_pixels}">\n'
        f'<rect width="100%" height="100%" fill="{_hex(Ink.FLOOR)}"/>\n'
    )


def wall_path(walls: Walls, colour: Colour) -> str:
    lines = []
    for row, tiles in enumerate(walls):
        runs = np.flatnonzero(np.diff(tiles, prepend=False, append=False)).reshape(-1, 2)
        lines.append("".join(f"M{left} {row}H{right}v1H{left}z" for left, right in runs.tolist()))
    outline = "\n".join(lines)
    return f'<path fill="{hex_of(colour)}" shape-rendering="crispEdges" d="{outline}"/>\n'


def solution_line(path: list[Position]) -> str:
    points = " ".join(f"{col + 0.5},{row + 0.5}" for row, col in path)
    return (
        f'<polyline points="{points}" fill="none" stroke="{_hex(Ink.PATH)}" '
        'stroke-width="0.4" stroke-linejoin="round"/>\n'
    )


def hex_of(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def _hex(ink: Ink) -> str:
    return hex_of(COLOURS[ink])
