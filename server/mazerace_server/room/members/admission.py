"""Which seat a player gets when they join, come back, or move between racing and watching."""

from collections.abc import Collection

from mazerace.settings.groups import RoomOptions
from mazerace.wire.api import key_hash, player_id
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Notice, Welcome
from mazerace.wire.to_server import Join
from mazerace_server.refused import Refused
from mazerace_server.room.effects import Outbox
from mazerace_server.room.members.moderation import Moderation
from mazerace_server.room.members.naming import Naming
from mazerace_server.room.members.roles import Roles
from mazerace_server.room.members.roster import Roster
from mazerace_server.room.members.seat import Presence, Seat, forget_oldest
from mazerace_server.room.members.tokens import FormerPlayers, issue_token, new_guest_identity

MAX_WATCHERS = 64
_OWNERS_SPARE_SEATS = 4
"""Beyond those, so that watchers can't keep the owner out."""
RESERVED_FOR = 10.0
"""Seconds for a player whom quick race has sent here to arrive."""

_GUEST = Notice(
    "guest", "You are already in this room elsewhere, so here you are a guest, without records."
)
_NO_LONGER_GUEST = Notice("not_guest", "Your other seat is gone, so now this one has your records.")


class Admission:
    """A method that can't do what is asked raises Refused, and has changed no seat."""

    def __init__(
        self,
        roster: Roster,
        roles: Roles,
        moderation: Moderation,
        naming: Naming,
        former: FormerPlayers,
        outbox: Outbox,
    ) -> None:
        self.turned_away: dict[str, ErrorCode] = {}
        """Why, by key or name, so that somebody who tries again is counted once."""
        self._roles = roles
        self._naming = naming
        self._roster = roster
        self._moderation = moderation
        self._former = former
        self._outbox = outbox
        self._reservations: list[float] = []
        """For each seat that is kept for quick race, when it stops being kept."""

    def admit(self, join: Join, options: RoomOptions, now: float) -> Seat:
        """Welcome a player to the seat that their token or key holds, or else to a new one."""
        token_hash = key_hash(join.token or "")
        held = next((seat for seat in self._roster if seat.token_hash == token_hash), None)
        applicant = key_hash(join.key or join.name)
        try:
            seat = held or self._held_for_key(join, options) or self._new(join, token_hash, options)
        except Refused as refused:
            if refused.code in (ErrorCode.ROOM_FULL, ErrorCode.LOCKED):
                self.turned_away[applicant] = refused.code
                forget_oldest(self.turned_away)
            raise
        if not seat.watching:
            self.turned_away.pop(applicant, None)
        # A seat taken by key gets a new token, so that a forgotten tab can't wake and take it back.
        token = join.token if held and join.token else issue_token(seat)
        self._roster.set_presence(seat, Presence.PRESENT, now)
        seat.address = join.address
        player = player_id(seat.records_key) if seat.records_key else None
        self._outbox.tell(seat.id, Welcome(seat.id, token, player, join.address))
        if seat.is_spare_tab:
            self._outbox.tell(seat.id, _GUEST)
        return seat

    def reserve(self, options: RoomOptions, now: float) -> bool:
        """Whether a racer's seat is free for one more player, counting those on their way."""
        self._reservations = [lapses_at for lapses_at in self._reservations if lapses_at > now]
        if len(self._roster.racers()) + len(self._reservations) >= options.max_racers:
            return False
        self._reservations.append(now + RESERVED_FOR)
        return True

    def count_reserved(self, now: float) -> int:
        return sum(lapses_at > now for lapses_at in self._reservations)

    def sit(self, seat: Seat, options: RoomOptions, *, watch: bool) -> None:
        """Move a player to the watchers, or to the racers."""
        if seat.watching == watch:
            return
        same = None if watch else self._racer_with(seat.identity)
        if same and not same.is_present:
            self.release(same)  # It was being held for this very player.
        self._check_space(watch, options)
        if same and same.is_present:
            seat.identity = new_guest_identity()
            self._outbox.tell(seat.id, _GUEST)
        seat.look, seat.watching, seat.ready = self._roster.free_look(watch), watch, False

    def release(self, seat: Seat) -> None:
        self._roster.remove(seat)
        self._former.remember(seat)

    def release_absent(self, in_race: Collection[int], now: float) -> None:
        for seat in self._roster.players():
            if (seat.has_left or now >= seat.held_until) and seat.id not in in_race:
                self.release(seat)

    def promote_spare_tabs(self, in_use: Seat | None) -> list[Seat]:
        """Between races, give a player's records to a spare tab. Returns the seats that changed.

        While their first seat is only away, the spare must be the one `in_use`. A forgotten tab
        would otherwise take the records whenever a phone slept, and lose every race with them.
        """
        changed = []
        for seat in self._roster.present_racers():
            first = self._racer_with(seat.person) if seat.is_spare_tab else seat
            if first and (first.is_present or seat is not in_use):
                continue
            if first:
                first.identity = seat.identity
                if first.id in self._roster.audience:
                    self._outbox.tell(first.id, _GUEST)
                changed.append(first)
            seat.identity = seat.person
            self._outbox.tell(seat.id, _NO_LONGER_GUEST)
            changed.append(seat)
        return changed

    def _held_for_key(self, join: Join, options: RoomOptions) -> Seat | None:
        person = _key_hash_of(join)
        tabs = self._roster.seats_of(person) if person else []
        away = [tab for tab in tabs if not tab.is_present]
        # Somebody who only wants to watch leaves their racer's seat held.
        suitable = [tab for tab in away if tab.watching or not join.watch]
        seat = min(suitable, key=lambda tab: (tab.watching, tab.is_spare_tab), default=None)
        if seat is None:
            return None
        name = self._naming.on_joining(seat.person, join.name, options, seat)
        self.sit(seat, options, watch=join.watch)
        seat.name, seat.key_hash = name, person
        if all(tab.is_spare_tab for tab in tabs):
            seat.identity = seat.person
        return seat

    def _new(self, join: Join, token_hash: str, options: RoomOptions) -> Seat:
        # The key counts here even for a bot, so that the owner can always open a projector.
        claimed = key_hash(join.key or ""), self._former.guests.get(token_hash, "")
        if not self._moderation.barred().isdisjoint({token_hash, *claimed}):
            raise Refused(ErrorCode.REMOVED, "The room's owner has removed you from this room.")
        hashed_key = _key_hash_of(join)
        is_owner = self._roles.owner in claimed
        if options.locked and not (is_owner or self._has_had_seat(join, token_hash)):
            raise Refused(ErrorCode.LOCKED, "This room is locked: ask its host to let you in.")
        person = hashed_key or self._former.guests.get(token_hash, "")
        name = self._naming.on_joining(person, join.name, options)
        self._check_space(join.watch, options, _OWNERS_SPARE_SEATS if is_owner else 0)
        # A watcher earns no records, so only a player's second racing seat has to be a guest's.
        if hashed_key and (join.watch or not self._racer_with(hashed_key)):
            identity = hashed_key
        else:
            identity = self._former.identity_for(token_hash)
        seat = self._roster.add(name, identity, watching=join.watch, bot=join.bot)
        seat.key_hash = hashed_key
        self._naming.note_seated(seat, options)
        if not join.watch:
            del self._reservations[:1]
        return seat

    def _has_had_seat(self, join: Join, token_hash: str) -> bool:
        """And has none now, so that nobody can fill a locked room with their own tabs."""
        person = _key_hash_of(join) or self._former.guests.get(token_hash, "")
        is_known = person in self._former.people or token_hash in self._former.guests
        return is_known and not self._roster.seats_of(person)

    def _racer_with(self, identity: str) -> Seat | None:
        return next((seat for seat in self._roster.racers() if seat.identity == identity), None)

    def _check_space(self, watch: bool, options: RoomOptions, spare_watchers: int = 0) -> None:
        watchers = sum(seat.watching for seat in self._roster)
        if watch and watchers >= MAX_WATCHERS + spare_watchers:
            raise Refused(ErrorCode.ROOM_FULL, f"This room already has {MAX_WATCHERS} watchers.")
        if not watch and len(self._roster.racers()) >= options.max_racers:
            raise Refused(ErrorCode.ROOM_FULL, "This room is full, but you can still watch.")


def _key_hash_of(join: Join) -> str | None:
    """A bot has no records, so its key is ignored."""
    return key_hash(join.key) if join.key and not join.bot else None
