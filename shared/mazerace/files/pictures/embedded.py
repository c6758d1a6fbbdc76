"""The maze that our picture of a maze with pieces carries as metadata.

It has a digest of what is drawn, so that it isn't believed once somebody has changed the picture.
"""

import hashlib

import msgspec

from mazerace.files.sketch import Sketch
from mazerace.files.text.maze_object import sketch_maze_object
from mazerace.maze import Maze
from mazerace.maze_data import MazeObject

METADATA_NAME = "mazerace"


def metadata_for(maze: Maze, drawn: bytes) -> str:
    json = msgspec.json.encode(MazeObject.of(maze)).decode()
    return f"{_digest(json, drawn)} {json}"


def sketch_metadata(metadata: str, drawn: bytes) -> Sketch | None:
    """None unless it was made for this very picture."""
    digest, _, json = metadata.partition(" ")
    return sketch_maze_object(json) if digest == _digest(json, drawn) else None


def _digest(json: str, drawn: bytes) -> str:
    return hashlib.sha256(json.encode() + drawn).hexdigest()
