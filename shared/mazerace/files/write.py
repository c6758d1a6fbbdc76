"""From a maze to the bytes of a file."""

from pathlib import PurePath
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from mazerace.files import symbols
from mazerace.files.pictures.inks import Ink
from mazerace.files.pictures.svg import svg_of
from mazerace.files.text.grid import tile_width
from mazerace.maze import Maze, MazeError, Position

Format = Literal["text", "x", "zero", "png", "svg", "pdf"]
FORMATS: tuple[Format, ...] = get_args(Format)

# One symbol for each Ink: floor, wall, path, start, goal, both ends, checkpoint.
_ALPHABETS = {"text": b" #*SG&C", "x": b" X.***", "zero": b" 0****"}
_REACHED = ord(".")
_BY_SUFFIX: dict[str, Format] = {".png": "png", ".svg": "svg", ".pdf": "pdf"}
_ONLY_READ = (".bmp", ".gif", ".jpeg", ".jpg", ".webp")


def format_for(path: PurePath) -> Format:
    if path.suffix.lower() in _ONLY_READ:
        raise MazeError(f"Can't write {path.suffix} files: a picture is .png, .svg or .pdf.")
    return _BY_SUFFIX.get(path.suffix.lower(), "text")


def checked_format(name: str) -> Format:
    if name not in FORMATS:
        raise MazeError(f"The format must be one of {', '.join(FORMATS)}.")
    return name


def render(maze: Maze, form: Format, path: list[Position] | None = None) -> bytes:
    """The maze in the given form, with `path` drawn on it if there is one."""
    if form == "svg":
        return svg_of(maze, path or []).encode()
    if form == "png":
        from mazerace.files.pictures.png import png_of

        return png_of(inks_of(maze, path))
    if form == "pdf":
        from mazerace.files.pictures.pdf import Page, pdf_of

        return pdf_of([Page(maze, "Maze", f"{maze.width}×{maze.height}", path)])
    return text_of(maze, form, path).encode()


def text_of(
    maze: Maze,
    form: str = "text",
    path: list[Position] | None = None,
    reached: NDArray[np.bool_] | None = None,
) -> str:
    """One of the text forms, with the `reached` floor dotted."""
    if maze.checkpoints and form != "text":
        raise MazeError(f"The {form} form has no mark for a checkpoint: use text, PNG or SVG.")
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
