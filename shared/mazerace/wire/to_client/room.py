"""Messages about the room: who is in it, what it is doing, and what is said there."""

from datetime import date
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from mazerace.invites import Address
from mazerace.names import Name, Sentence
from mazerace.racing.run import Count
from mazerace.settings.flat import FlatSettings
from mazerace.settings.groups import MAX_RACERS
from mazerace.teams import Team, TeamNumber
from mazerace.wire.codec import Message

Code = Annotated[str, Meta(pattern=r"^[A-Z0-9]{1,16}\Z")]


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


class Daily(Message, frozen=True, tag="daily"):
    """In a daily room: what the next race means for this player."""

    day: date
    counts: bool
    streak: Count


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
