"""The parts of this folder, put together for one room, and their stored form."""

import msgspec

from mazerace_server.room.effects import Outbox
from mazerace_server.room.members.admission import Admission
from mazerace_server.room.members.moderation import Moderation
from mazerace_server.room.members.naming import Naming
from mazerace_server.room.members.roles import Roles
from mazerace_server.room.members.roster import Roster
from mazerace_server.room.members.seat import Presence, Seat
from mazerace_server.room.members.teams import Teams
from mazerace_server.room.members.tokens import FormerPlayers
from mazerace_server.room.rulings import ERASED, Ruling
from mazerace_server.room.snapshot import StoredMembers, StoredSeat

# Extra time to reconnect after a restart, before any absence begins to count.
_RESTART_GRACE = 10.0


class Members:
    def __init__(self, stored: StoredMembers, outbox: Outbox, now: float) -> None:
        """Every stored player's seat is held, as if they had just dropped."""
        self.roster = roster = Roster(stored.last_id)
        self.moderation = Moderation(stored.muted, stored.removals)
        self.roles = Roles(stored.kind, stored.owner, roster, self.moderation)
        self.naming = Naming(stored.dealt_names, stored.owner_names, roster, self.moderation)
        self.teams = Teams(stored.teams, roster)
        self._former = FormerPlayers(stored.former_guests, stored.former_players)
        self.admission = Admission(
            roster, self.roles, self.moderation, self.naming, self._former, outbox
        )
        for it in stored.seats:
            seat = roster.by_id[it.id] = Seat(**msgspec.structs.asdict(it))
            if not seat.level:
                roster.set_presence(seat, Presence.DROPPED, now + _RESTART_GRACE)

    def stored(self) -> StoredMembers:
        staying = [seat for seat in self.roster if not seat.has_left]
        gone = [seat for seat in self.roster if seat.has_left]
        return StoredMembers(
            kind=self.roles.kind,
            owner=self.roles.owner,
            last_id=self.roster.last_id,
            seats=msgspec.convert(staying, list[StoredSeat], from_attributes=True),
            muted=dict(self.moderation.muted),
            removals=self.moderation.removals,
            former_guests=self._former.guests
            | {seat.token_hash: seat.identity for seat in gone if not seat.records_key},
            former_players=[*self._former.people, *(it.person for it in gone if it.records_key)],
            teams=dict(self.teams.by_person),
            dealt_names=dict(self.naming.dealt),
            owner_names=dict(self.naming.from_owner),
        )

    def erase(self, ruling: Ruling) -> None:
        """Forget a player's name, and make a guest of any seat that they have."""
        seats = [it for it in self.roster.players() if ruling.erases(it.person, it.name)]
        for seat in seats:
            seat.name = self.roster.free_name(ERASED, seat)
            if not seat.is_spare_tab:
                seat.key_hash = None
        self.naming.erase(ruling)
        moderation = self.moderation
        moderation.muted = {
            person: ERASED if ruling.erases(person, name) else name
            for person, name in moderation.muted.items()
        }
        moderation.removals = [
            msgspec.structs.replace(it, name=ERASED) if ruling.erases(it.person, it.name) else it
            for it in moderation.removals
        ]
