"""Who is in a room, who is host, and whose seat is being held."""

import math
import secrets
from collections import Counter
from collections.abc import Iterator
from itertools import count

import msgspec

from mazerace.bots.levels import LEVELS, LevelName
from mazerace.names import BadName, checked_name, distinct_name
from mazerace.racing.settings import Settings
from mazerace.wire.api import key_hash
from mazerace.wire.codes import ErrorCode
from mazerace.wire.features import can_race
from mazerace.wire.to_client import Notice, Player
from mazerace.wire.to_server import Join
from mazerace_server.refused import Refused
from mazerace_server.room.seat import SEAT_HELD_FOR, Seat
from mazerace_server.room.snapshot import StoredSeat, StoredSeats

MAX_WATCHERS = 64

GUEST = Notice(
    "guest", "You are already in this room elsewhere, so here you are a guest, without records."
)

_LEAVERS_REMEMBERED = 500
# After a restart, the first player back must not find the others' holds half gone.
_WAY_BACK = 10.0


class Seats:
    def __init__(self, maker: str | None = None) -> None:
        self.maker = maker
        """In a permanent room, the hash of the key of the player who is host whenever present."""
        self.by_id: dict[int, Seat] = {}
        self.connected: list[int] = []
        """Those who hear what the room says."""
        self.host: int | None = None
        self.wins: Counter[str] = Counter()
        """By identity."""
        self.deserted = False
        """Somebody has been here, and now nobody is."""
        self._last_id = 0
        self._leavers: dict[str, str] = {}
        """Guests' identities by the hashes of their tokens, oldest first."""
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

    def snapshot(self, *, with_players: bool) -> StoredSeats:
        wins, barred = dict(self.wins.most_common(_LEAVERS_REMEMBERED)), sorted(self._barred)
        lasting = wins, barred, sorted(self._muted), self._last_id, self.maker
        if not with_players:
            return StoredSeats(*lasting)
        staying = [seat for seat in self if not seat.walked_out]
        seats = msgspec.convert(staying, list[StoredSeat], from_attributes=True)
        gone = {it.token_hash: it.identity for it in self if it.walked_out and not it.records_key}
        return StoredSeats(*lasting, seats, self.host, self._leavers | gone)

    def restore(self, stored: StoredSeats, now: float) -> None:
        """Every player's seat is held, as if they had just dropped."""
        self.maker, self._last_id = stored.maker, stored.last_id
        self.wins, self._leavers = Counter(stored.wins), dict(stored.leavers)
        self._barred, self._muted = set(stored.barred), set(stored.muted)
        for it in stored.seats:
            held_until = math.inf if it.level else now + _WAY_BACK + SEAT_HELD_FOR
            self.by_id[it.id] = Seat(**msgspec.structs.asdict(it), held_until=held_until)
        self._recount()
        self.host = stored.host

    def take(self, join: Join, settings: Settings) -> tuple[Seat, str]:
        """The seat that the token or the key holds, or else a new one; and its token.

        Raises Refused.
        """
        offered = key_hash(join.token or "")
        held = next((seat for seat in self if seat.token_hash == offered), None)
        if not (held.watching if held else join.watch):
            check_can_race(join.features, settings)
        seat = held or self._reclaimed(join, settings) or self._new(join, offered, settings)
        # A key gets a new token. With the old, a forgotten tab could wake and snatch the seat.
        token = join.token if held and join.token else secrets.token_urlsafe(18)
        seat.token_hash, seat.features = key_hash(token), join.features
        seat.held_until, seat.walked_out = math.inf, False
        self._recount()
        return seat, token

    def is_maker(self, seat: Seat) -> bool:
        return self.maker is not None and seat.records_key == self.maker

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
        twin = next((it for it in self.racers() if it.identity == seat.identity), None)
        if twin and not (watch or twin.connected):
            self.release(twin)  # it was being held for this very player
        self._check_space(watch, settings.max_racers)
        if twin and twin.connected and not watch:
            seat.is_double, seat.identity = True, secrets.token_hex(8)
        seat.look, seat.watching, seat.ready = self._free_look(watch), watch, False

    def rename(self, seat: Seat, typed: str) -> None:
        seat.name = self._name_for(typed, seat)

    def mute(self, seat: Seat, *, muted: bool) -> None:
        if muted:
            self._muted.add(seat.identity)
        else:
            self._muted -= {seat.identity, seat.key_hash}

    def is_muted(self, seat: Seat) -> bool:
        return not self._muted.isdisjoint({seat.identity, seat.key_hash})

    def is_barred(self, identity: str) -> bool:
        return identity in self._barred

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
            self._leavers[seat.token_hash] = seat.identity
        if len(self._leavers) > _LEAVERS_REMEMBERED:
            del self._leavers[next(iter(self._leavers))]
        self._recount()

    def bar(self, seat: Seat) -> None:
        """Putting out somebody's spare tab doesn't bar them."""
        self.release(seat)
        staying = {mark for it in self for mark in (it.identity, it.key_hash)}
        marks = {seat.token_hash, seat.identity, seat.key_hash or seat.identity}
        self._barred |= marks - staying

    def _reclaimed(self, join: Join, settings: Settings) -> Seat | None:
        """A seat that is being held for this key. A racer's is kept for racing."""
        theirs = [it for it in self if it.key_hash and it.key_hash == _key_hash_of(join)]
        held = (it for it in theirs if not it.connected and it.watching >= join.watch)
        seat = min(held, key=lambda it: (it.watching, it.is_double), default=None)
        if seat is None:
            return None
        self.rename(seat, join.name)
        if seat.key_hash and not any(it.records_key for it in theirs):
            seat.is_double, seat.identity = False, seat.key_hash
        seat.features = join.features
        self.move(seat, settings, watch=join.watch)
        return seat

    def _name_for(self, typed: str, seat: Seat | None = None) -> str:
        try:
            name = checked_name(typed)
        except BadName as error:
            raise Refused(ErrorCode.BAD_NAME, str(error)) from None
        return distinct_name(name, [other.name for other in self if other is not seat])

    def _new(self, join: Join, token_hash: str, settings: Settings) -> Seat:
        hashed = _key_hash_of(join)
        if not self._barred.isdisjoint({token_hash, hashed}):
            raise Refused(ErrorCode.REMOVED, "The host has removed you from this room.")
        name = self._name_for(join.name)
        self._check_space(join.watch, settings.max_racers)
        # Watching and racing at once is no double: a watcher has no record to spoil.
        alike = {seat.records_key for seat in self if seat.watching == join.watch}
        is_double = hashed is not None and hashed in alike
        as_guest = self._leavers.pop(token_hash, None) or secrets.token_hex(8)
        identity = hashed if hashed and not is_double else as_guest
        seat = self._seat(name, identity, watching=join.watch, bot=join.bot)
        seat.key_hash, seat.is_double = hashed, is_double
        return seat

    def _seat(self, name: str, identity: str, *, watching: bool, bot: bool) -> Seat:
        self._last_id += 1
        seat = Seat(self._last_id, name, self._free_look(watching), watching, bot, identity)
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
        if makers := [seat for seat in self if seat.connected and self.is_maker(seat)]:
            self.host = min(makers, key=lambda seat: seat.watching).id
        elif host is None or host.bot or host.walked_out:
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
