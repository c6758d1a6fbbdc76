"""From a maze to the bytes of a file."""

import contextlib

import numpy as np
from numpy.typing import NDArray

from mazerace.files import symbols
from mazerace.files.extensions import Format
from mazerace.files.pictures.inks import Ink
from mazerace.files.pictures.svg import svg_of
from mazerace.files.read import MAX_FILE_BYTES, read_maze
from mazerace.files.text.grid import tile_width
from mazerace.files.text.maze_object import json_of
from mazerace.maze import Maze, MazeError, Position

# One symbol for each Ink: floor, wall, path, start, goal, both ends, checkpoint.
_ALPHABETS = {"text": b" #*SG&C", "x": b" X.***", "zero": b" 0****"}
_REACHED = ord(".")
_ADVICE = "use text, JSON, PNG or SVG"


def render(maze: Maze, form: Format, path: list[Position] | None = None) -> bytes:
    """The maze in the given form, with `path` drawn on it. Refuses what the form can't hold."""
    if form in ("x", "zero"):
        return _classroom_text(maze, form, path)
    if form == "json":
        if path:
            raise MazeError("JSON has no place for a solution: leave it out, or use another form.")
        return json_of(maze)
    if form == "svg":
        if len(svg := svg_of(maze, path or []).encode()) > MAX_FILE_BYTES:
            raise MazeError("As SVG, this maze would be too large to open again: use PNG or text.")
        return svg
    if form == "png":
        from mazerace.files.pictures.png import png_of

        return png_of(inks_of(maze, path))
    if form == "pdf":
        from mazerace.files.pictures.pdf import Page, pdf_of

        return pdf_of([Page(maze, "Maze", f"{maze.width}×{maze.height}", path)])
    return text_of(maze, form, path).encode()


def _classroom_text(maze: Maze, form: Format, path: list[Position] | None) -> bytes:
    if maze.checkpoints:
        raise MazeError(f"The {form} form has no mark for a checkpoint: {_ADVICE}.")
    if maze.goal < maze.start:
        raise MazeError(
            f"The {form} form takes the first end in reading order as the start, "
            f"and here that is the goal: swap the ends, or {_ADVICE}."
        )
    data = text_of(maze, form, path).encode()
    # With so few symbols, an unusual maze can look like another one.
    with contextlib.suppress(MazeError):
        if read_maze(data) == maze:
            return data
    raise MazeError(f"In the {form} form, this maze would not read back as it is: {_ADVICE}.")


def text_of(
    maze: Maze,
    form: str = "text",
    path: list[Position] | None = None,
    reached: NDArray[np.bool_] | None = None,
) -> str:
    """One of the text forms, with the `reached` floor dotted."""
    inks = inks_of(maze, path)
    tiles = np.frombuffer(_ALPHABETS[form], dtype=np.uint8)[inks]
    if reached is not None:
        tiles[reached & (inks == Ink.FLOOR)] = _REACHED
    if _has_open_side(maze) or tile_width(maze.walls) > 1:
        # Blank floor would be read back as indentation, or as part of a wide tile.
        tiles[tiles == ord(" ")] = ord(symbols.NARROW_FLOOR)
    return "".join(row.tobytes().decode() + "\n" for row in tiles)


def _has_open_side(maze: Maze) -> bool:
    sides = (maze.walls[0], maze.walls[-1], maze.walls[:, 0], maze.walls[:, -1])
    is_open_across = not (maze.walls.any(axis=0).all() and maze.walls.any(axis=1).all())
    return is_open_across or any(side.mean() <= 0.5 for side in sides)


def inks_of(maze: Maze, path: list[Position] | None = None) -> NDArray[np.uint8]:
    inks = maze.walls.astype(np.uint8)
    if path:
        inks[tuple(np.transpose(path))] = Ink.PATH
    for checkpoint in maze.checkpoints:
        inks[checkpoint] = Ink.CHECKPOINT
    inks[maze.start] = Ink.START
    inks[maze.goal] = Ink.BOTH_ENDS if maze.start == maze.goal else Ink.GOAL
    return inks
