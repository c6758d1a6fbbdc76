"""Unsaved edits from a workshop that was closed without anybody being asked."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path

import msgspec

from mazerace.grid import MazeError
from mazerace.maze import Maze
from mazerace.maze_data import MazeObject
from mazerace_client.core.stored.folders import data_folder
from mazerace_client.core.stored.user_files import make_folder, save_beside_others


class _Stored(msgspec.Struct):
    maze: MazeObject
    edited_file: bytes | None
    """As bytes, since a file's name need not be valid Unicode."""


@dataclass(frozen=True)
class KeptEdits:
    maze: Maze
    edited_file: Path | None
    kept_in: Path

    def forget(self) -> None:
        with contextlib.suppress(OSError):
            self.kept_in.unlink()


def keep_edits(maze: Maze, edited_file: Path | None) -> None:
    """Each call makes its own file, as several workshops may close together. Raises UserError."""
    name = os.fsencode(edited_file.absolute()) if edited_file else None
    data = msgspec.json.encode(_Stored(MazeObject.of(maze), name))
    make_folder(_folder())
    save_beside_others("edits", ".json", data, _folder())


def kept_edits() -> KeptEdits | None:
    """One of those that are kept and can be read."""
    for path in sorted(_folder().glob("edits*.json")):
        with contextlib.suppress(OSError, msgspec.DecodeError, MazeError):
            stored = msgspec.json.decode(path.read_bytes(), type=_Stored)
            edited_file = Path(os.fsdecode(stored.edited_file)) if stored.edited_file else None
            return KeptEdits(stored.maze.to_maze(), edited_file, path)
    return None


def _folder() -> Path:
    return data_folder() / "unsaved"
