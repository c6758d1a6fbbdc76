"""Messages about a race that is over."""

from datetime import date
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from mazerace.campaign.stages import MedalTimes, Stage, StageId, chapter_number, stage_after
from mazerace.maze_data import MazeData
from mazerace.names import Name, Sentence
from mazerace.racing.medals import Medal, MedalScores, NextMedal
from mazerace.racing.replay import RaceId
from mazerace.racing.review import Review
from mazerace.racing.run import Count, Route, Run, Standing
from mazerace.settings.groups import MAX_RACERS, Difficulty
from mazerace.teams import TeamNumber
from mazerace.wire.codec import Message
from mazerace.wire.to_client.race import Pace, Tile
from mazerace.wire.to_client.room import CupProgress


class Outcome(Struct, frozen=True):
    """What a saved race did to one player's records."""

    id: Count
    personal_best: bool = False
    rating: int | None = None
    rating_change: int | None = None
    daily_place: Count | None = None
    """Set if this was the player's first attempt at the daily maze, and they finished."""
    streak: Count | None = None
    """Set if this was that first attempt, however it went."""
    first_finish: bool = False
    """It is a personal best only because there was none in this kind of race before."""
    stage_place: Count | None = None
    """On the stage's board, where this run is their best."""


class CupRow(Struct, frozen=True):
    name: Name
    points: Count
    id: Count
    """Their seat or, if they have left, the one that they last raced in."""
    bot: bool
    gained: Count
    """In the latest round."""
    moved: int
    """How many places they rose in it."""
    wins: Count
    look: Count | None = None
    """None if they have left."""
    place: Count = 0
    team: TeamNumber | None = None
    rank: Count = 0
    """The place, shared by those who are level in every round."""


class TeamRow(Struct, frozen=True):
    team: TeamNumber
    name: Sentence
    points: float
    gained: float
    """In the latest round: the mean of its racers' points."""


class CupTable(CupProgress, frozen=True):
    table: list[CupRow]
    """Best first."""
    teams: list[TeamRow] = msgspec.field(default_factory=list)
    """Best first."""
    entrants: Count = 0
    """How many rows the whole table has. In a crowd, a racer is sent only some."""


class CommonWrongTurn(Struct, frozen=True):
    at: Tile
    racers: Count
    """How many took it."""


class StageSummary(Struct, frozen=True):
    id: StageId
    chapter: Count
    """Counted from 1."""
    title: Sentence
    about: Sentence
    shortest: Count
    medals_ms: MedalTimes
    following: StageId | None
    """The next in playing order."""

    @classmethod
    def of(cls, it: Stage) -> Self:
        after = stage_after(it)
        following = after.id if after else None
        return cls(
            it.id, chapter_number(it), it.title, it.about, it.shortest, it.medals_ms, following
        )


class Results(Message, frozen=True, tag="results"):
    race: RaceId
    shortest: Count
    standings: Annotated[list[Standing], Meta(max_length=MAX_RACERS)]
    maze: MazeData
    route: Route
    """A shortest path."""
    pace: Pace
    day: date | None
    saved: bool
    outcomes: list[Outcome]
    choices: Count
    """How many real choices lie along `route`."""
    difficulty: Difficulty | None = None
    cup: CupTable | None = None
    waiting: bool = False
    """The race isn't saved yet, and a `saved` message will follow when it is."""
    ranks: dict[Count, Count] = msgspec.field(default_factory=dict)
    """By racer. Like places, but shared in a dead heat."""
    medal_scores: MedalScores = MedalScores()
    stage: StageSummary | None = None
    """If this was a stage, its medals go by time, and not by `medal_scores`."""
    racers: Count = 0
    """How many raced. In a crowd, a racer is sent only the leaders and their own neighbours."""
    common_wrong_turn: CommonWrongTurn | None = None


class Saved(Message, frozen=True, tag="saved"):
    """A race that had to wait for the database is now on record."""

    race: RaceId
    outcomes: list[Outcome]
    share: Sentence | None
    """Your line to share, now with any streak."""


class YourRun(Message, frozen=True, tag="run"):
    """Sent to each racer just before the results."""

    run: Run
    review: Review
    medal: Medal | None
    share: Sentence | None
    """The line to share."""
    next_medal: NextMedal | None = None
    """On a stage."""
