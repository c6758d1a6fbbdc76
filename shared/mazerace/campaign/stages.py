"""The chapters and their stages, as `chapters.toml` lists them.

Records are kept by a stage's id, so a released stage keeps its id, its maze and its rules for ever.
"""

from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from mazerace.grid import MazeError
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


def stage_named(id: str) -> Stage:
    """Raises MazeError."""
    if id not in STAGES:
        raise MazeError(
            f"There is no stage {id[:40]!r}: `mazerace campaign --list` and /api/stages list them."
        )
    return STAGES[id]


def chapter_number(stage: Stage) -> int:
    """Counted from 1."""
    return next(number for number, it in enumerate(CHAPTERS, 1) if stage in it.stages)


def stage_after(stage: Stage) -> Stage | None:
    return dict(pairwise(STAGES.values())).get(stage)


@cache
def stage_maze(stage: Stage) -> Maze:
    maze_file = _FOLDER / "mazes" / f"{stage.id}.json"
    return msgspec.json.decode(maze_file.read_bytes(), type=MazeData).to_maze()
