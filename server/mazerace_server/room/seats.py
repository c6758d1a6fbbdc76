"""Who is in a room, who is host, and whose seat is being held."""

import math
import secrets
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from mazerace.bots.levels import LEVELS, LevelName
from mazerace.names import BadName, checked_name, distinct_name
from mazerace.racing.settings import Settings
from mazerace.wire.api import key_hash, player_id
from mazerace.wire.codes import ErrorCode
from mazerace.wire.features import FEATURES, can_race
from mazerace.wire.to_client import Notice, Player, Welcome
from mazerace.wire.to_server import Join
from mazerace_server.bucket import Bucket
from mazerace_server.refused import Refused

SEAT_HELD_FOR = 40.0
START_HELD_FOR = 10.0
HOST_HELD_FOR = 5.0
MAX_WATCHERS = 64

GUEST = Notice(
    "guest", "You are already in this room elsewhere, so here you are a guest, without records."
)

_LEAVERS_REMEMBERED = 500


@dataclass(slots=True)
class Seat:
    id: int
    name: str
    look: int
    watching: bool
    bot: bool
    identity: str = field(repr=False)
    """What wins and points are counted by. It comes back with the key, or else the token."""
    token: str = field(repr=False)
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

    def welcome(self) -> Welcome:
        player = player_id(self.records_key) if self.records_key else None
        return Welcome(self.id, self.token, FEATURES, player)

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


class Seats:
    def __init__(self) -> None:
        self.by_id: dict[int, Seat] = {}
        self.connected: list[int] = []
        """Those who hear what the room says."""
        self.host: int | None = None
        self.wins: Counter[str] = Counter()
        """By identity."""
        self.deserted = False
        """Somebody has been here, and now nobody is."""
        self._ids = count(1)
        self._leavers: dict[str, str] = {}
        """Guests' identities by token, oldest first."""
        self._barred: set[str] = set()
        self._muted: set[str] = set()

    def __iter__(self) -> Iterator[Seat]:
        return iter(list(self.by_id.values()))

    def racers(self) -> list[Seat]:
        """Those who would be in a race that began now, apart from the room's own bots."""
        return [seat for seat in self if not (seat.watching or seat.level)]

    def bots(self) -> list[Seat]:
        return [seat for seat in self if seat.level]

    def players(self) -> list[Player]:
        present = (seat for seat in self if not seat.walked_out)
        return [seat.player(self.wins[seat.identity], self.is_muted(seat)) for seat in present]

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

    def add_bot(self, level: LevelName) -> None:
        taken, names = [seat.name for seat in self], LEVELS[level].names
        name = distinct_name(next((it for it in names if it not in taken), names[0]), taken)
        self._seat(name, f"bot {name}", watching=False, bot=True).level = level

    def move(self, seat: Seat, settings: Settings, *, watch: bool) -> None:
        """To the watchers, or from them. Raises Refused."""
        if seat.watching == watch:
            return
        if not watch:
            check_can_race(seat.features, settings)
        self._check_space(watch, settings.max_racers)
        if not watch and any(it.identity == seat.identity for it in self.racers()):
            seat.is_double, seat.identity = True, secrets.token_hex(8)
        seat.look, seat.watching, seat.ready = self._free_look(watch), watch, False

    def rename(self, seat: Seat, typed: str) -> None:
        seat.name = self._name_for(typed, seat)

    def mute(self, seat: Seat, *, muted: bool) -> None:
        (self._muted.add if muted else self._muted.discard)(seat.key_hash or seat.identity)

    def is_muted(self, seat: Seat) -> bool:
        return (seat.key_hash or seat.identity) in self._muted

    def replace_absent_host(self, now: float) -> bool:
        """Returns whether there was one, and a person to take over."""
        host = self.by_id.get(self.host or 0)
        if (
            host
            and now >= host.host_until
            and (heir := self._heir())
            and heir.connected
            and not heir.bot
        ):
            self.host = heir.id
            return True
        return False

    def hold(self, seat: Seat, now: float, *, walked_out: bool) -> None:
        seat.held_until, seat.walked_out = now + SEAT_HELD_FOR, walked_out
        self._recount()

    def release(self, seat: Seat) -> None:
        del self.by_id[seat.id]
        if not (seat.records_key or seat.level):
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
        self._check_space(join.watch, max_racers)
        is_double = any(seat.records_key for seat in self._with_key_of(join))
        as_guest = self._leavers.pop(join.token or "", None) or secrets.token_hex(8)
        identity = hashed if hashed and not is_double else as_guest
        seat = self._seat(name, identity, watching=join.watch, bot=join.bot)
        seat.key_hash, seat.is_double = hashed, is_double
        return seat

    def _seat(self, name: str, identity: str, *, watching: bool, bot: bool) -> Seat:
        look = self._free_look(watching)
        seat = Seat(next(self._ids), name, look, watching, bot, identity, _new_token())
        self.by_id[seat.id] = seat
        return seat

    def _check_space(self, watch: bool, max_racers: int) -> None:
        if watch and sum(seat.watching for seat in self) >= MAX_WATCHERS:
            raise Refused(ErrorCode.ROOM_FULL, f"This room already has {MAX_WATCHERS} watchers.")
        if not watch and len(self.racers()) >= max_racers:
            raise Refused(ErrorCode.ROOM_FULL, "This room is full, but you can still watch.")

    def _free_look(self, watching: bool) -> int:
        looks = {seat.look for seat in self if seat.watching == watching}
        return next(look for look in count() if look not in looks)

    def _recount(self) -> None:
        self.connected = [seat.id for seat in self if seat.connected and not seat.level]
        self.deserted = not self.connected
        host = self.by_id.get(self.host or 0)
        if host is None or host.bot or host.walked_out:
            self.host = heir.id if (heir := self._heir()) else None

    def _heir(self) -> Seat | None:
        staying = (seat for seat in self if not (seat.walked_out or seat.level))
        return min(staying, key=lambda it: (it.bot, not it.connected, it.watching), default=None)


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
