"""From the bytes of a file to a maze."""

import numpy as np

from mazerace.files.drawing import is_drawing, sketch_drawing
from mazerace.files.ends import UnclearEnds, find_ends
from mazerace.files.grid import sketch_grid
from mazerace.files.lines import body_of
from mazerace.files.movingai import is_movingai, sketch_movingai
from mazerace.files.sketch import Sketch
from mazerace.maze import Maze, MazeError, Position, positions_of

MAX_FILE_BYTES = 100_000_000

_PNG_SIGNATURE = b"\x89PNG"


def read_maze(
    data: bytes,
    *,
    wall: str | None = None,
    start: Position | None = None,
    goal: Position | None = None,
    any_ends: bool = False,
) -> Maze:
    """Read any supported form, or raise MazeError.

    `wall`, `start` and `goal` overrule the file. With `any_ends`, a file that leaves its ends
    unclear gets its first and last floor tiles; the caller should let the user move them.
    """
    if len(data) > MAX_FILE_BYTES:
        raise MazeError(f"The file is over the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    sketch = _sketch(data, wall, ends_given=bool(start or goal))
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


def _maze(sketch: Sketch, start: Position, goal: Position) -> Maze:
    """A checkpoint under an end is touched anyway."""
    checkpoints = [tile for tile in sketch.checkpoints if tile not in (start, goal)]
    return Maze(sketch.walls, start, goal, checkpoints)


def _sketch(data: bytes, wall: str | None, ends_given: bool) -> Sketch:
    if data.startswith(_PNG_SIGNATURE):
        from mazerace.files.png import sketch_png

        return sketch_png(data)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MazeError(
            f"The file is neither PNG nor UTF-8 text (see line {line}): save it as UTF-8."
        ) from None
    if "<svg" in text[:500]:
        raise MazeError("SVG is for printing, and can't be read: use text or PNG.")
    if is_movingai(text):
        return sketch_movingai(text)
    lines = body_of(text, extra_symbols=wall or "")
    if wall is None and is_drawing(lines):
        return sketch_drawing(lines)
    return sketch_grid(lines, wall, ends_given)
