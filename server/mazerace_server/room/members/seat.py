"""One player's place in a room, which is held for a while when they drop."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from mazerace.bots.levels import LevelName
from mazerace_server.bucket import Bucket

SEAT_HELD_FOR = 40.0
"""Seconds, between races. A racer's seat also lasts as long as their race."""
START_WAITS_FOR = 10.0
"""How long the next race waits for a player who is away."""
ROLE_HELD_FOR = 5.0
"""How long a player may be away before another seat takes over their role."""
_PLAYERS_REMEMBERED = 1000


class Presence(Enum):
    PRESENT = auto()
    SILENT = auto()
    """The connection is open, but it has stopped answering."""
    DROPPED = auto()
    LEFT = auto()
    """The connection was closed on purpose, so nobody should wait for it."""


@dataclass(slots=True)
class Seat:
    id: int
    name: str
    look: int
    watching: bool
    bot: bool
    identity: str = field(repr=False)
    """What wins and points are counted by: the key's hash, or a random value for a guest."""
    token_hash: str = field(repr=False, default="")
    key_hash: str | None = field(repr=False, default=None)
    level: LevelName | None = None
    """Set for the room's own bots, which have no connection."""
    address: str | None = None
    """The server's address for this player to give to others."""
    ready: bool = False
    ping_ms: int | None = None
    chat_allowance: Bucket | None = None
    presence: Presence = Presence.PRESENT
    away_since: float = math.inf
    held_until: float = math.inf

    @property
    def person(self) -> str:
        """The same for every tab of one player. Roles, mutes and removals go by it."""
        return self.key_hash or self.identity

    @property
    def is_spare_tab(self) -> bool:
        """The same key already had a seat, so this one races as a guest."""
        return self.person != self.identity

    @property
    def records_key(self) -> str | None:
        return None if self.is_spare_tab else self.key_hash

    @property
    def is_present(self) -> bool:
        return self.presence is Presence.PRESENT

    @property
    def has_left(self) -> bool:
        return self.presence is Presence.LEFT

    def has_been_away(self, seconds: float, now: float) -> bool:
        return now >= self.away_since + seconds

    def deadlines(self) -> list[float]:
        """The moments at which this player's absence may change something in the room."""
        waits = ROLE_HELD_FOR, START_WAITS_FOR, SEAT_HELD_FOR
        return [self.held_until, *(self.away_since + seconds for seconds in waits)]


def forget_oldest(by_player: dict[str, Any]) -> None:
    """Keep what a room remembers of its players from growing without limit."""
    while len(by_player) > _PLAYERS_REMEMBERED:
        del by_player[next(iter(by_player))]
