"""One player's place in a room, which is held for a while when they drop."""

import math
from dataclasses import dataclass, field

from mazerace.bots.levels import LevelName
from mazerace.wire.api import player_id
from mazerace.wire.features import FEATURES
from mazerace.wire.to_client import Player, Welcome
from mazerace_server.bucket import Bucket

SEAT_HELD_FOR = 40.0
START_HELD_FOR = 10.0
HOST_HELD_FOR = 5.0


@dataclass(slots=True)
class Seat:
    id: int
    name: str
    look: int
    watching: bool
    bot: bool
    identity: str = field(repr=False)
    """What wins and points are counted by. It comes back with the key, or else the token."""
    token_hash: str = field(repr=False, default="")
    key_hash: str | None = field(repr=False, default=None)
    is_double: bool = False
    """The same key already has a seat, so this one is a guest's."""
    features: tuple[str, ...] = ()
    level: LevelName | None = None
    """Set for the room's own bots, which have no connection."""
    lines: Bucket | None = None
    ready: bool = False
    ping_ms: int | None = None
    held_until: float = math.inf
    """Finite while the connection is gone."""
    walked_out: bool = False
    """The connection was closed on purpose, so nobody should wait for it."""

    @property
    def connected(self) -> bool:
        return self.held_until == math.inf

    @property
    def awaited_until(self) -> float:
        """The start waits out a blip, but not the whole time that a seat is held."""
        return self.held_until - SEAT_HELD_FOR + START_HELD_FOR

    @property
    def host_until(self) -> float:
        return self.held_until - SEAT_HELD_FOR + HOST_HELD_FOR

    @property
    def records_key(self) -> str | None:
        return None if self.is_double else self.key_hash

    def welcome(self, token: str) -> Welcome:
        player = player_id(self.records_key) if self.records_key else None
        return Welcome(self.id, token, FEATURES, player)

    def player(self, wins: int, muted: bool) -> Player:
        return Player(
            id=self.id,
            name=self.name,
            ready=self.ready or self.level is not None,
            look=self.look,
            watching=self.watching,
            bot=self.bot,
            connected=self.connected,
            wins=wins,
            ping_ms=self.ping_ms,
            muted=muted,
        )
