"""Commands that make, solve and edit mazes."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
from cyclopts import Parameter

from mazerace.files import Format, format_for, render, text_of
from mazerace.maze import Maze, Position, Progress
from mazerace.solver import distances
from mazerace.tour import Tour, shortest_path
from mazerace.wire.codec import encode
from mazerace.words import counted
from mazerace_client.cli.options import FileOptions, MazeOptions, PlayerOptions, note
from mazerace_client.cli.terminal import show
from mazerace_client.core.stored.user_files import save
from mazerace_client.core.trouble import BadInput

_MAZE, _FILE, _YOU = MazeOptions(), FileOptions(), PlayerOptions()
_NO_PATH = 1
_OTHER_PICTURES = (".bmp", ".gif", ".jpeg", ".jpg", ".pdf", ".webp")
_LONG_JOB_TILES = 500_000
_LONG_JOB_BYTES = 20_000

Output = Annotated[Path | None, Parameter(name=["--output", "-o"], allow_leading_hyphen=True)]


def generate(
    *,
    output: Output = None,
    format: Format | None = None,
    solution: bool = False,
    maze: MazeOptions = _MAZE,
) -> None:
    """Make a maze of up to 4001 by 4001 tiles.

    Args:
        output: Write to this file rather than print.
        format: x and zero are the classroom forms. By default, the file's extension decides.
        solution: Draw the shortest path.
    """
    recipe = maze.recipe()
    with _progress("Generating", recipe.width * recipe.height > _LONG_JOB_TILES) as progress:
        made = recipe.make(progress)
        path = shortest_path(made) if solution else None
    _write(made, path, output, format)
    if solution and path is None:
        note("There is no path from start to goal in this maze.")


def solve(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    json: bool = False,
    wave: bool = False,
    output: Output = None,
    format: Format | None = None,
    solution: Annotated[bool, Parameter(negative="--no-solution")] = True,
    reading: FileOptions = _FILE,
) -> int:
    """Find the shortest path through a maze, or show that there is none.

    Args:
        file: A text, Moving AI or PNG maze; - is standard input.
        json: Print the length and the path as JSON.
        wave: Print each tile's distance from the start.
        output: Write the maze to this file rather than print it.
        format: x and zero are the classroom forms. By default, the file's extension decides.
        solution: Draw the path. Without it, this converts a maze to another form.
    """
    if json and wave:
        raise BadInput("Choose one of --json and --wave.")
    with _progress("Solving", file.is_file() and file.stat().st_size > _LONG_JOB_BYTES):
        maze = reading.load(file)
        path = shortest_path(maze)
    printed = not (json or wave or output)
    if printed and path is None and format is None:
        print(text_of(maze, reached=distances(maze, maze.start) >= 0), end="")
    elif printed or output:
        _write(maze, path if solution else None, output, format)
    if wave:
        sys.stdout.writelines(_wave_lines(maze))

    if json:
        print(encode({"length": len(path) - 1 if path else None, "path": path or []}).decode())
    elif path:
        picture_on_stdout = format in ("png", "svg") and (printed or str(output) == "-")
        (note if picture_on_stdout else print)(f"Shortest path: {counted(len(path) - 1, 'step')}")
    if path is None:
        dots = " Dots show what the start can reach." if printed and format is None else ""
        obstacle = Tour(maze).obstacle() if maze.checkpoints else None
        note(f"{(obstacle or 'there is no path from start to goal').capitalize()}.{dots}")
    return 0 if path else _NO_PATH


def edit(
    file: Path | None = None, /, *, reading: FileOptions = _FILE, you: PlayerOptions = _YOU
) -> None:
    """Open the workshop: draw, solve, save and race a maze.

    Args:
        file: A maze to open, or the name for a new one.
    """
    from mazerace_client.tui.workshop.screen import WorkshopScreen

    maze = reading.load(file, any_ends=True) if file and file.exists() else None
    show(you, lambda: WorkshopScreen(maze, file))


def _write(
    maze: Maze, path: list[Position] | None, output: Path | None, form: Format | None
) -> None:
    if output and not form and output.suffix.lower() in _OTHER_PICTURES:
        raise BadInput(f"Can't write {output.suffix} files: a picture is .png or .svg.")
    if output and str(output) != "-":
        save(output, render(maze, form or format_for(output), path))
    elif form == "png" and sys.stdout.isatty():
        raise BadInput("A PNG can't be printed to a terminal: name a file with -o.")
    else:
        sys.stdout.buffer.write(render(maze, form or "text", path))
        sys.stdout.buffer.flush()


def _wave_lines(maze: Maze) -> Iterator[str]:
    steps = distances(maze, maze.start)
    width = len(str(steps.max()))
    wall, unreached = "#" * width, ".".rjust(width)
    for row in np.where(maze.walls, -2, steps):
        tiles = (
            str(n).rjust(width) if n >= 0 else wall if n == -2 else unreached for n in row.tolist()
        )
        yield " ".join(tiles) + "\n"


@contextlib.contextmanager
def _progress(doing: str, is_long: bool) -> Iterator[Progress]:
    """A bar on a terminal. It pulses until the job reports how far it has come."""
    if not (is_long and sys.stderr.isatty()):
        yield lambda share_done: None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda share_done: bar.update(task, total=1, completed=share_done)
