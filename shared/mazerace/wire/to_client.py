"""Messages from the server. Their limits also shield a client from a server gone wrong."""

from datetime import date
from enum import StrEnum
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct

from mazerace.campaign.stages import MedalTimes, Stage, StageId, chapter_number, stage_after
from mazerace.invites import Address
from mazerace.maze_data import MAX_ROOM_SIDE, MazeData
from mazerace.names import Name, Sentence
from mazerace.pieces import Pieces
from mazerace.racing.medals import Medal, MedalScores, NextMedal
from mazerace.racing.replay import RaceId
from mazerace.racing.review import Review
from mazerace.racing.rules import MOST_PLANNED, Refusal
from mazerace.racing.run import Count, Route, Run, Standing
from mazerace.settings.flat import FlatSettings
from mazerace.settings.groups import MAX_RACERS, MAX_SIGHT, Difficulty
from mazerace.teams import Team, TeamNumber
from mazerace.wire.codec import Message

Code = Annotated[str, Meta(pattern=r"^[A-Z0-9]{1,16}\Z")]
Index = Annotated[int, Meta(ge=0, lt=MAX_ROOM_SIDE)]
Tile = tuple[Index, Index]
Pace = Annotated[float, Meta(ge=1, le=30)]
Extent = Annotated[int, Meta(ge=1, le=MAX_ROOM_SIDE)]


class Phase(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    RACING = "racing"
    RESULTS = "results"


class Player(Struct, frozen=True):
    id: Count
    name: Name
    ready: bool
    look: Count = 0
    """Picks a glyph and colour, so that a racer looks the same on every screen."""
    watching: bool = False
    bot: bool = False
    connected: bool = True
    wins: Count = 0
    ping_ms: Count | None = None
    muted: bool = False
    owner: bool = False
    team: TeamNumber | None = None


class RemovedPlayer(Struct, frozen=True):
    id: Count
    name: Name


class Welcome(Message, frozen=True, tag="welcome"):
    you: Count
    token: Annotated[str, Meta(pattern=r"^[\w-]{1,128}\Z")]
    player: Sentence | None = None
    """The id of your records. None for a guest."""
    address: Address | None = None
    """The server's address to give to others. None if no other device can reach it."""


class CupProgress(Struct, frozen=True):
    round: Count
    """How many have been raced. The cup is over when that is all of them."""
    rounds: Count


class RoomState(Message, frozen=True, tag="room"):
    code: Code
    phase: Phase
    host: Count | None
    settings: FlatSettings
    players: Annotated[list[Player], Meta(max_length=2 * MAX_RACERS)]
    starts_in_ms: Count | None = None
    """Until the countdown ends or, between races, until it begins regardless."""
    about: Sentence = ""
    """The settings in a line."""
    kind: Sentence = ""
    """What personal bests in such a race are kept by."""
    cup: CupProgress | None = None
    permanent: bool = False
    """The invite outlasts everybody's leaving."""
    removed: tuple[RemovedPlayer, ...] = ()
    """Those who can be readmitted. Only the owner is told."""
    turned_away: Count = 0
    """How many have found the room full. Only the host and the owner are told."""
    locked_out: Count = 0
    """The same, for those who have found it locked."""
    teams: tuple[Team, ...] = ()
    is_excerpt: bool = False
    """In a crowd, a racer is told of themself and the host, and `Crowd` counts the rest."""


class Crowd(Message, frozen=True, tag="crowd"):
    racers: Count
    ready: Count
    teams: tuple[Count, ...]
    """How many racers each has."""


class Layout(Pieces, frozen=True):
    start: Tile
    goal: Tile
    width: Extent
    height: Extent
    rows: list[str] | None = None
    """Absent in fog."""


class Preview(Message, frozen=True, tag="preview"):
    """In the countdown: all that a racer may know of the maze before the start."""

    start: Tile
    goal: Tile
    width: Extent
    height: Extent
    rules: dict[Sentence, Sentence]
    """For each kind of piece in the maze, its rule in one line."""


class Start(Message, frozen=True, tag="start"):
    pace: Pace
    maze: Layout
    racers: Annotated[list[Count], Meta(max_length=MAX_RACERS)]
    fog: Annotated[int, Meta(ge=0, le=MAX_SIGHT)] | None
    elapsed_ms: Count
    ends_at_ms: Count
    hints_left: Count
    steps: Count
    seq: Count
    """The last move of this client that the server has handled."""
    race: RaceId
    route: Route
    """The steps that this client has taken."""
    taken: tuple[Count, ...]
    """The indexes of what those steps have collected."""
    progress_only: bool = False
    """In fog: this watcher is sent no tiles or positions, only `Tick.steps` and the finishes."""
    rivals_hidden: bool = False
    """Nobody is told where anybody else is. Racers get `Places`, and watchers `Progress`."""


Percent = Annotated[int, Meta(ge=0, le=100)]


class Place(Struct, frozen=True, omit_defaults=True):
    id: Count
    name: Name
    look: Count
    rank: Count
    percent: Percent
    """Of the way to the finish. In fog it goes by steps taken, which gives nothing away."""
    time_ms: Count | None = None
    team: TeamNumber | None = None


class Places(Message, frozen=True, tag="places"):
    """With rivals hidden, twice a second: the leaders, and this racer with their neighbours."""

    places: list[Place]
    racers: Count
    finished: Count
    ends_at_ms: Count


class Progress(Message, frozen=True, tag="progress"):
    """For watchers and the owner, twice a second, with rivals hidden or starts by the host."""

    racers: Annotated[list[tuple[Count, Percent, bool]], Meta(max_length=MAX_RACERS)]
    """Best first: each racer, how far they are, and whether they have been stuck for a while."""


class Tick(Message, frozen=True, tag="tick", omit_defaults=True):
    racers: list[tuple[Count, Index, Index, Count]]
    hidden: tuple[Count, ...] = ()
    """In fog: rivals who have gone out of sight."""
    left: tuple[tuple[Count, Count], ...] = ()
    """With pieces and no fog: the steps that each of these racers has left, for standings."""
    steps: tuple[tuple[Count, Count], ...] = ()
    """For a watcher who gets only progress: the steps that each of these racers has taken."""
    ahead: tuple[tuple[Count, Annotated[Route, Meta(max_length=MOST_PLANNED)]], ...] = ()
    """The steps that each of these racers will take next, at pace, from the tile given here."""


class Collected(Message, frozen=True, tag="checkpoint"):
    id: Count
    index: Count


class Daily(Message, frozen=True, tag="daily"):
    """In a daily room: what the next race means for this player."""

    day: date
    counts: bool
    streak: Count


class Rejected(Message, frozen=True, tag="rejected"):
    seq: Count
    reason: Refusal
    at: Tile | None


class Hint(Message, frozen=True, tag="hint"):
    path: list[Tile]
    hints_left: Count


class Reveal(Message, frozen=True, tag="reveal"):
    tiles: list[tuple[Index, Index, bool]]


class Finish(Message, frozen=True, tag="finish"):
    id: Count
    time_ms: Count
    ends_at_ms: Count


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
    teams: list[TeamRow] = []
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


class Chat(Message, frozen=True, tag="chat"):
    id: Count
    name: Name
    text: Sentence


class ChatCleared(Message, frozen=True, tag="chat_cleared"):
    pass


class Pong(Message, frozen=True, tag="pong"):
    ping_ms: Count | None


class Notice(Message, frozen=True, tag="notice"):
    code: Sentence
    message: Sentence


class Error(Message, frozen=True, tag="error"):
    code: Sentence
    message: Sentence
    fatal: bool = False
    """The server is closing the connection, and trying again won't help."""


ToClient = (
    Welcome | RoomState | Start | Tick | Rejected | Hint | Reveal | Finish
    | Results | YourRun | Pong | Notice | Error | Collected | Daily | Chat
    | ChatCleared | Saved | Preview | Crowd | Places | Progress
)  # fmt: skip

DECODER: "msgspec.json.Decoder[ToClient]" = msgspec.json.Decoder(ToClient)
