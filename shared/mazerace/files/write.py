"""From a maze to the bytes of a file."""

import contextlib

from mazerace.drawing.inks import inks_of
from mazerace.drawing.text import text_of
from mazerace.files.extensions import Format
from mazerace.files.pictures.svg import svg_of
from mazerace.files.read import MAX_FILE_BYTES, read_maze
from mazerace.files.text.maze_object import json_of
from mazerace.grid import MazeError, Position
from mazerace.maze import Maze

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
        from mazerace.drawing.png import png_of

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
