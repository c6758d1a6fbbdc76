"""The chapters and their stages, as `chapters.toml` lists them.

Records are kept by a stage's id, so a released stage keeps its id, its maze and its rules for ever.
"""

from functools import cache
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from mazerace.maze import Maze
from mazerace.maze_data import MazeData

StageId = Annotated[str, Meta(pattern=r"^[a-z0-9-]{1,32}\Z")]

_FOLDER = files(__package__)


class MedalTimes(Struct, frozen=True):
    """The slowest time for each medal, in milliseconds."""

    bronze: int
    silver: int
    gold: int


class Stage(Struct, frozen=True):
    id: StageId
    title: str
    about: str
    """Its point, in a line that doesn't give the route away."""
    shortest: int
    medals_ms: MedalTimes
    fog: int | None = None
    pace: float = 15.0


class Chapter(Struct, frozen=True):
    title: str
    about: str
    stages: tuple[Stage, ...]


class _Listing(Struct, frozen=True):
    chapters: tuple[Chapter, ...]


CHAPTERS = msgspec.toml.decode((_FOLDER / "chapters.toml").read_bytes(), type=_Listing).chapters
STAGES = {stage.id: stage for chapter in CHAPTERS for stage in chapter.stages}
"""In playing order."""


@cache
def stage_maze(stage: Stage) -> Maze:
    maze_file = _FOLDER / "mazes" / f"{stage.id}.json"
    return msgspec.json.decode(maze_file.read_bytes(), type=MazeData).to_maze()
