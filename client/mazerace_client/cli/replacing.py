"""Deciding whether a command's output may replace a file that is already there."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from mazerace.files import MAX_FILE_BYTES, is_our_maze_file
from mazerace.names import printable
from mazerace_client.core.errors import BadInput

_ADVICE = "choose another name, or add --force to replace it"


def check_replaceable(
    output: Path,
    source: Path | None = None,
    kind: str = "a maze",
    is_ours: Callable[[bytes], bool] = is_our_maze_file,
) -> None:
    """Raises BadInput if the file must be kept. `source` is the command's input, or -."""
    # Unlike Path's, this test doesn't raise for a bad name, which saving will explain.
    if not os.path.isfile(output):  # noqa: PTH113
        return
    if source and _is_same_file(output, source):
        raise BadInput(f"{output} is the file being read: {_ADVICE}.")
    if sys.stdin and sys.stderr and sys.stdin.isatty() and sys.stderr.isatty():
        question = f"{output} already exists. Replace it? [y/N] "
        print(printable(question), end="", file=sys.stderr, flush=True)
        if sys.stdin.buffer.readline().strip().lower() not in (b"y", b"yes"):
            raise BadInput(f"Kept {output}, and wrote nothing.")
    elif not _is_empty_or_ours(output, is_ours):
        raise BadInput(f"{output} exists, and is not {kind} that Maze Race wrote: {_ADVICE}.")


def _is_same_file(output: Path, source: Path) -> bool:
    try:
        read = os.fstat(sys.stdin.fileno()) if str(source) == "-" else source.stat()
        return os.path.samestat(read, output.stat())
    except OSError:
        return False


def _is_empty_or_ours(path: Path, is_ours: Callable[[bytes], bool]) -> bool:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES)
    except OSError:
        return False
    return not data or is_ours(data)
