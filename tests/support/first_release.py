"""The first release's message types, frozen. Never edit: its clients decode with these."""

from datetime import date, datetime
from enum import StrEnum
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

MAX_NAME, MAX_ROOM_SIDE, MAX_RACERS, MAX_SIGHT = 24, 201, 64, 12
Position = tuple[int, int]

_FORBIDDEN = r"\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069"

Name = Annotated[str, Meta(max_length=MAX_NAME + 8, pattern=rf"^[^{_FORBIDDEN}]+\Z")]
Sentence = Annotated[str, Meta(max_length=500, pattern=rf"^[^{_FORBIDDEN}]*\Z")]


Algorithm = Literal["kruskal", "reverse-delete", "backtracker", "wilson", "rows", "scatter"]

RaceId = Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]


Count = Annotated[int, Meta(ge=0, le=2**31)]
Route = Annotated[str, Meta(pattern=r"^[UDLR]*\Z")]


Side = Annotated[int, Meta(ge=3, le=MAX_ROOM_SIDE)]
Share = Annotated[float, Meta(ge=0, le=1)]
Pace = Annotated[float, Meta(ge=1, le=30)]


class Refusal(StrEnum):
    WALL = "wall"
    TOO_FAST = "too_fast"
    NOT_RACING = "not_racing"


class Settings(Struct, frozen=True, kw_only=True):
    width: Side = 39
    height: Side = 21
    algorithm: Algorithm = "kruskal"
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] | None = None
    loops: Share = 0.0
    density: Share = 0.3
    share: Share = 0.6
    pace: Pace = 15
    hints: Annotated[int, Meta(ge=0, le=99)] = 3
    countdown: Annotated[float, Meta(ge=0, le=60)] = 3
    time_limit: Annotated[float, Meta(gt=0, le=1800)] = 600
    fog: Annotated[int, Meta(ge=0, le=MAX_SIGHT)] | None = None
    max_racers: Annotated[int, Meta(ge=1, le=MAX_RACERS)] = 8
    public: bool = False
    daily: bool = False
    own_maze: bool = False
    """Race the maze that the room was made with, rather than a generated one."""


class MazeData(Struct, frozen=True):
    rows: Annotated[
        list[Annotated[str, Meta(min_length=1, max_length=MAX_ROOM_SIDE)]],
        Meta(min_length=1, max_length=MAX_ROOM_SIDE),
    ]
    start: Position
    goal: Position


class Run(Struct, frozen=True):
    id: Count
    name: Name
    route: Route
    gaps_ms: list[Count]
    hints_at_ms: list[Count]
    lag_ms: Count = 0
    bot: bool = False


class Standing(Struct, frozen=True):
    id: Count
    name: Name
    place: Count
    finished: bool
    time_ms: Count | None
    steps: Count
    hints: Count
    score: Count
    bot: bool = False


class Message(Struct, frozen=True, tag_field="type", gc=False):
    """One websocket text frame."""


Code = Annotated[str, Meta(pattern=r"^[A-Z0-9]{1,16}\Z")]
Index = Annotated[int, Meta(ge=0, lt=MAX_ROOM_SIDE)]
Tile = tuple[Index, Index]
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
    watching: bool = False
    bot: bool = False
    connected: bool = True
    wins: Count = 0
    ping_ms: Count | None = None


class Welcome(Message, frozen=True, tag="welcome"):
    you: Count
    token: Annotated[str, Meta(pattern=r"^[\w-]{1,128}\Z")]


class RoomState(Message, frozen=True, tag="room"):
    code: Code
    phase: Phase
    host: Count | None
    settings: Settings
    players: Annotated[list[Player], Meta(max_length=4 * MAX_RACERS)]
    starts_in_ms: Count | None = None
    """Until the countdown ends or, between races, until it begins regardless."""


class Layout(Struct, frozen=True, omit_defaults=True):
    start: Tile
    goal: Tile
    width: Extent
    height: Extent
    rows: list[str] | None = None
    """Absent in fog."""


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


class Tick(Message, frozen=True, tag="tick", omit_defaults=True):
    racers: list[tuple[Count, Index, Index, Count]]
    hidden: tuple[Count, ...] = ()
    """In fog: rivals who have gone out of sight."""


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
    id: Count
    personal_best: bool = False
    rating: int | None = None
    rating_change: int | None = None
    daily_place: Count | None = None
    """Set if this was the player's first attempt at the daily maze, and they finished."""


class Results(Message, frozen=True, tag="results"):
    race: RaceId
    shortest: Count
    standings: Annotated[list[Standing], Meta(max_length=MAX_RACERS)]
    maze: MazeData
    route: Route
    pace: Pace
    day: date | None
    saved: bool
    outcomes: list[Outcome]


class YourRun(Message, frozen=True, tag="run"):
    run: Run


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
    | Results | YourRun | Pong | Notice | Error
)  # fmt: skip

DECODER: "msgspec.json.Decoder[ToClient]" = msgspec.json.Decoder(ToClient)


class RoomSummary(Struct, frozen=True):
    code: Code
    phase: Phase
    host: Name | None
    racers: Count
    settings: Settings


class _Header(Struct, frozen=True, kw_only=True):
    format: Literal["mazerace-replay"]
    version: Annotated[int, Meta(ge=1)]


class Replay(_Header, frozen=True, kw_only=True):
    race: RaceId
    finished_at: Annotated[datetime, Meta(tz=True)]
    day: date | None = None
    settings: Settings
    maze: MazeData
    runs: Annotated[list[Run], Meta(min_length=1, max_length=MAX_RACERS)]
    standings: Annotated[list[Standing], Meta(min_length=1, max_length=MAX_RACERS)]


TYPES = {kind.__struct_config__.tag for kind in ToClient.__args__}


def check_understood(data):
    if msgspec.json.decode(data)["type"] in TYPES:
        DECODER.decode(data)
