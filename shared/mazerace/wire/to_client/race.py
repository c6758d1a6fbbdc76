"""Messages about a race in progress."""

from typing import Annotated

from msgspec import Meta, Struct

from mazerace.maze_data import MAX_ROOM_SIDE
from mazerace.names import Name, Sentence
from mazerace.pieces import Pieces
from mazerace.racing.replay import RaceId
from mazerace.racing.rules import MOST_PLANNED, Refusal
from mazerace.racing.run import Count, Route
from mazerace.settings.groups import MAX_RACERS, MAX_SIGHT
from mazerace.teams import TeamNumber
from mazerace.wire.codec import Message

Index = Annotated[int, Meta(ge=0, lt=MAX_ROOM_SIDE)]
Tile = tuple[Index, Index]
Pace = Annotated[float, Meta(ge=1, le=30)]
Extent = Annotated[int, Meta(ge=1, le=MAX_ROOM_SIDE)]
Percent = Annotated[int, Meta(ge=0, le=100)]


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
