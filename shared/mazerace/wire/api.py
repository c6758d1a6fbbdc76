"""The bodies of the HTTP API."""

import hashlib
from dataclasses import dataclass
from datetime import date, datetime
from typing import Generic, Self, TypeVar

from msgspec import Struct

from mazerace.campaign.stages import StageId
from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.maze_data import MazeData
from mazerace.names import Key, Name, Sentence
from mazerace.racing.medals import Medal
from mazerace.racing.replay import RaceId
from mazerace.racing.review import Review
from mazerace.racing.run import Count, Route, Run, Standing
from mazerace.settings.flat import FlatSettings
from mazerace.wire.to_client import Code, Phase, StageSummary

T = TypeVar("T")


def key_hash(key: str) -> str:
    """All that a server keeps of a player's key. Keys are random, so a plain hash is enough."""
    return hashlib.sha256(key.encode()).hexdigest()


def player_id(hashed_key: str) -> str:
    """The public name of a player's records."""
    return hashed_key[:24]


class Problem(Struct, frozen=True):
    code: Sentence
    message: Sentence


class PlayerKey(Struct, frozen=True):
    key: Key
    name: str | None = None
    """A new name for the boards, so that a player needn't race again to be known by it."""


class Opened(MazeData, frozen=True):
    guesses: tuple[str, ...] = ()
    """What the file left in doubt, and what the reader chose."""


class Solved(Struct, frozen=True):
    route: Route | None
    choices: Count
    obstacle: Sentence | None = None
    """Why there is no route."""
    trap: Position | None = None
    """A place that a racer can get to, and then never finish."""


@dataclass(frozen=True, kw_only=True)
class RoomRequest(FlatSettings):
    """Settings for a new room, and optionally the maze to race in it."""

    maze: MazeData | None = None
    permanent_for: Key | None = None
    """Make a permanent room, owned by the player with this key."""

    @classmethod
    def of(cls, settings: FlatSettings, maze: Maze | None = None) -> Self:
        return cls(**vars(settings), maze=MazeData.of(maze) if maze else None)

    def settings(self) -> FlatSettings:
        return FlatSettings.part_of(self).but(own_maze=self.maze is not None)


class RoomCode(Struct, frozen=True):
    code: Code


class RoomSummary(Struct, frozen=True):
    code: Code
    phase: Phase
    host: Name | None
    racers: Count
    """Without the room's own bots, which give up their seats."""
    settings: FlatSettings
    about: Sentence = ""
    permanent: bool = False


class RaceSummary(Struct, frozen=True):
    race: RaceId
    finished_at: datetime
    day: date | None
    settings: FlatSettings
    shortest: Count
    standings: list[Standing]
    round: Count | None = None
    """In a room's list, the round of a cup that this was."""


class Page(Struct, Generic[T], frozen=True):
    items: list[T]
    next: Count | None
    """The `offset` of the next page, if there is one."""


class RaceEntry(Struct, frozen=True):
    """One player's result in one race: a line of a history, a list of bests or a daily board."""

    race: RaceId
    finished_at: datetime
    kind: Sentence
    name: Name
    place: Count
    racers: Count
    time_ms: Count | None
    score: Count
    mode: Sentence | None = None
    """The title of the named mode, if the race was of one."""
    medal: Medal | None = None
    choices: Count | None = None
    """Unknown for races from before they were counted."""
    right_choices: Count | None = None
    hints: Count = 0
    practice: bool = False
    """A run of a daily maze that wasn't the player's one try."""
    seat: Count = 0
    """The racer's id in that race."""
    stage: Sentence | None = None
    rank: Count | None = None
    """On a stage's board. Equal times share one."""


class StageBoard(Struct, frozen=True):
    """A page of the players' best runs of one stage."""

    items: list[RaceEntry]
    next: Count | None
    players: Count
    """How many are on the board."""
    you: RaceEntry | None
    """The best run of the player that was asked about, however far down."""


class StageDetail(Struct, frozen=True):
    stage: StageSummary
    maze: MazeData | None
    """None for a stage in fog."""


class StageResult(Struct, frozen=True):
    id: StageId
    time_ms: Count
    medal: Medal | None
    """The best that any of their runs has earned."""
    race: RaceId
    seat: Count
    """With `race`: their fastest run, to race as a ghost."""


class MapStage(Struct, frozen=True):
    stage: StageSummary
    best: StageResult | None


class MapChapter(Struct, frozen=True):
    title: Sentence
    about: Sentence
    medals_needed: Count
    is_open: bool
    stages: list[MapStage]


class CampaignMap(Struct, frozen=True):
    chapters: list[MapChapter]
    medals: Count
    """Held. A stage has three: its gold comes with its silver and its bronze."""
    suggested: StageId | None
    """The stage to play next. None once every one has gold."""


class Challenge(Struct, frozen=True):
    """One racer's result as a friend is shown it: with nothing of the maze or the route."""

    entry: RaceEntry
    settings: FlatSettings
    day: date | None
    title: Sentence
    """The kind of race."""
    share: Sentence


class ReviewedRun(Struct, frozen=True):
    maze: MazeData
    route: Route
    """A shortest one."""
    run: Run
    standing: Standing
    review: Review
    medal: Medal | None


class ProgressPoint(Struct, frozen=True):
    finished_at: datetime
    score: Count
    choices: Count | None
    right_choices: Count | None


class PlayerProgress(Struct, frozen=True):
    rating: int | None
    races: list[ProgressPoint]
    """The latest that the player finished, oldest first."""


class DayEntry(Struct, frozen=True):
    day: date
    about: Sentence
    attempt: RaceEntry | None
    """The one that counted."""


class Calendar(Struct, frozen=True):
    today: date
    counts: bool
    """Whether the player's next try at today's maze is their first."""
    streak: Count
    best_streak: Count
    days: list[DayEntry]
    """One month's, up to today."""
    share: Sentence | None = None
    """The line for today's attempt, if that is among the days."""
    place: Count | None = None
    """That attempt's place on today's board."""


class RatingEntry(Struct, frozen=True):
    name: Name
    rating: int
    races: Count
