"""From the bytes of a file to a maze."""

import re
from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from mazerace.files.ends import UnclearEnds, find_ends
from mazerace.files.sketch import ReadOptions, Sketch
from mazerace.files.text.forms import sketch_text
from mazerace.grid import MazeError, Position, positions_of
from mazerace.maze import Maze

MAX_FILE_BYTES = 100_000_000

Tell = Callable[[str], object]

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|RIFF....WEBP", re.DOTALL)
_SVG_WITHIN = 2000


def read_maze(
    data: bytes,
    *,
    wall: str | None = None,
    start: Position | None = None,
    goal: Position | None = None,
    any_ends: bool = False,
    tell: Tell = lambda guess: None,
) -> Maze:
    """Read any supported form, or raise MazeError.

    `wall`, `start` and `goal` overrule the file. With `any_ends`, a file that leaves its ends
    unclear gets its first and last floor tiles; the caller should let the user move them.
    `tell` is given a sentence for each guess, which the caller should show.
    """
    check_file_size(data)
    sketch = _sketch(data, ReadOptions(wall, ends_given=bool(start or goal)))
    for guess in sketch.guesses:
        tell(guess)
    try:
        return _maze(sketch, *find_ends(sketch, start, goal))
    except UnclearEnds:
        floor_rows = np.flatnonzero(~sketch.walls.all(axis=1)).tolist()
        if not (any_ends and floor_rows):
            raise
    top, bottom = floor_rows[0], floor_rows[-1]
    first = positions_of(~sketch.walls[top : top + 1])[0][1]
    last = positions_of(~sketch.walls[bottom : bottom + 1])[-1][1]
    return _maze(sketch, (top, first), (bottom, last))


def check_file_size(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise MazeError(f"The file is over the limit of {MAX_FILE_BYTES // 1_000_000} MB.")


def is_raster(data: bytes) -> bool:
    return _PICTURE.match(data) is not None


def _maze(sketch: Sketch, start: Position, goal: Position) -> Maze:
    """Drops a checkpoint on the start or the goal, since every racer visits those anyway."""
    checkpoints = tuple(it for it in sketch.pieces.checkpoints if it not in (start, goal))
    pieces = replace(sketch.pieces, checkpoints=checkpoints)
    for role, (row, col) in ("start", start), ("goal", goal):
        if (row, col) in pieces.piece_tiles():
            raise MazeError(f"The {role} {row},{col} is on a piece: choose a tile that has none.")
    return Maze.of(sketch.walls, start, goal, pieces)


def _sketch(data: bytes, options: ReadOptions) -> Sketch:
    if is_raster(data):
        from mazerace.files.pictures.raster import sketch_raster

        return sketch_raster(data, options)
    if data.startswith(b"%PDF"):
        raise MazeError("A PDF can't be read: take a screenshot of the maze, and open that.")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MazeError(
            f"The file is neither a picture nor UTF-8 text (see line {line}): save it as UTF-8."
        ) from None
    if "<svg" in text[:_SVG_WITHIN]:
        from mazerace.files.pictures.vector import sketch_svg

        return sketch_svg(text, options)
    return sketch_text(text, options)
