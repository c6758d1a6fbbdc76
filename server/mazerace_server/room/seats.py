"""Who is in a room, who is host, and whose seat is being held."""

import math
import secrets
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from mazerace.names import BadName, checked_name, distinct_name
from mazerace.racing.settings import Settings
from mazerace.wire.api import key_hash, player_id
from mazerace.wire.codes import ErrorCode
from mazerace.wire.features import FEATURES, can_race
from mazerace.wire.to_client import Player, Welcome
from mazerace.wire.to_server import Join
from mazerace_server.refused import Refused

SEAT_HELD_FOR = 40.0
START_HELD_FOR = 10.0
MAX_WATCHERS = 64

_LEAVERS_REMEMBERED = 500


@dataclass(slots=True)
class Seat:
    id: int
    name: str
    look: int
    watching: bool
    bot: bool
    key_hash: str | None = field(repr=False)
    is_double: bool
    """The same key already has a seat, so this one is a guest's."""
    identity: str = field(repr=False)
    """What wins are counted by. It comes back with the player's key, or else their token."""
    token: str = field(repr=False)
    features: tuple[str, ...] = ()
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
    def records_key(self) -> str | None:
        return None if self.is_double else self.key_hash

    def welcome(self) -> Welcome:
        player = player_id(self.records_key) if self.records_key else None
        return Welcome(self.id, self.token, FEATURES, player)

    def player(self, wins: int) -> Player:
        return Player(
            id=self.id,
            name=self.name,
            ready=self.ready,
            look=self.look,
            watching=self.watching,
            bot=self.bot,
            connected=self.connected,
            wins=wins,
            ping_ms=self.ping_ms,
        )


class Seats:
    def __init__(self) -> None:
        self.by_id: dict[int, Seat] = {}
        self.connected: list[int] = []
        self.host: int | None = None
        self.wins: Counter[str] = Counter()
        """By identity."""
        self.deserted = False
        """Somebody has been here, and now nobody is."""
        self._ids = count(1)
        self._leavers: dict[str, str] = {}
        """Guests' identities by token, oldest first."""
        self._barred: set[str] = set()

    def __iter__(self) -> Iterator[Seat]:
        return iter(list(self.by_id.values()))

    def racers(self) -> list[Seat]:
        """Those who would be in a race that began now."""
        return [seat for seat in self if not seat.watching]

    def take(self, join: Join, settings: Settings) -> Seat:
        """The seat that the token or the key holds, or else a new one. Raises Refused."""
        seat = self._held_by(join.token)
        if not (seat.watching if seat else join.watch):
            check_can_race(join.features, settings)
        seat = seat or self._reclaimed(join) or self._new(join, settings.max_racers)
        seat.features = join.features
        seat.held_until, seat.walked_out = math.inf, False
        self._recount()
        return seat

    def hold(self, seat: Seat, now: float, *, walked_out: bool) -> None:
        seat.held_until, seat.walked_out = now + SEAT_HELD_FOR, walked_out
        self._recount()

    def release(self, seat: Seat) -> None:
        del self.by_id[seat.id]
        if not seat.records_key:
            self._leavers[seat.token] = seat.identity
        if len(self._leavers) > _LEAVERS_REMEMBERED:
            del self._leavers[next(iter(self._leavers))]
        self._recount()

    def bar(self, seat: Seat) -> None:
        self._barred |= {seat.token, seat.key_hash or seat.token}
        self.release(seat)

    def _held_by(self, token: str | None) -> Seat | None:
        offered = (token or "").encode()
        return next((s for s in self if secrets.compare_digest(s.token.encode(), offered)), None)

    def _reclaimed(self, join: Join) -> Seat | None:
        """A seat that is being held for this key."""
        held = [seat for seat in self._with_key_of(join) if not seat.connected]
        if seat := min(held, key=lambda seat: seat.is_double, default=None):
            # With the old token, a forgotten tab could wake up and snatch the seat.
            seat.name, seat.token = self._name_for(join.name, seat), _new_token()
        return seat

    def _with_key_of(self, join: Join) -> list[Seat]:
        """Watching and racing at once is no double: a watcher has no record to spoil."""
        hashed = _key_hash_of(join)
        return [s for s in self if hashed and (s.key_hash, s.watching) == (hashed, join.watch)]

    def _name_for(self, typed: str, seat: Seat | None = None) -> str:
        try:
            name = checked_name(typed)
        except BadName as error:
            raise Refused(ErrorCode.BAD_NAME, str(error)) from None
        return distinct_name(name, [other.name for other in self if other is not seat])

    def _new(self, join: Join, max_racers: int) -> Seat:
        hashed = _key_hash_of(join)
        if not self._barred.isdisjoint({join.token, hashed}):
            raise Refused(ErrorCode.REMOVED, "The host has removed you from this room.")
        name = self._name_for(join.name)
        alike = [seat for seat in self if seat.watching == join.watch]
        if join.watch and len(alike) >= MAX_WATCHERS:
            raise Refused(ErrorCode.ROOM_FULL, f"This room already has {MAX_WATCHERS} watchers.")
        if not join.watch and len(alike) >= max_racers:
            raise Refused(ErrorCode.ROOM_FULL, "This room is full, but you can still watch.")

        looks = {seat.look for seat in alike}
        is_double = any(seat.records_key for seat in self._with_key_of(join))
        as_guest = self._leavers.pop(join.token or "", None) or secrets.token_hex(8)
        seat = Seat(
            id=next(self._ids),
            name=name,
            look=next(look for look in count() if look not in looks),
            watching=join.watch,
            bot=join.bot,
            key_hash=hashed,
            is_double=is_double,
            identity=hashed if hashed and not is_double else as_guest,
            token=_new_token(),
        )
        self.by_id[seat.id] = seat
        return seat

    def _recount(self) -> None:
        self.connected = [seat.id for seat in self if seat.connected]
        self.deserted = not self.connected
        staying = [seat for seat in self if not seat.walked_out]
        host = next((seat for seat in staying if seat.id == self.host), None)
        if host is None or host.bot:
            heirs = sorted(staying, key=lambda seat: (seat.bot, not seat.connected, seat.watching))
            self.host = heirs[0].id if heirs else None


def check_can_race(features: tuple[str, ...], settings: Settings) -> None:
    if not can_race(features, settings):
        raise Refused(
            ErrorCode.UPGRADE,
            "This room races with checkpoints, which your Maze Race doesn't know: upgrade it, or "
            "open the invite in a browser.",
        )


def _key_hash_of(join: Join) -> str | None:
    return key_hash(join.key) if join.key and not join.bot else None


def _new_token() -> str:
    return secrets.token_urlsafe(18)
