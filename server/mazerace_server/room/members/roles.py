"""Who runs a room.

The owner may do everything, from any of their tabs. While the owner is away, a stand-in is host,
and may only start races and change the maze and the race's rules. Where only the host starts races
there is no stand-in, and leaving doesn't pass the room on, so no pupil gets a teacher's powers.
"""

from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.room.members.moderation import Moderation
from mazerace_server.room.members.roster import Roster
from mazerace_server.room.members.seat import ROLE_HELD_FOR, Seat
from mazerace_server.room.snapshot import RoomKind


class Roles:
    def __init__(
        self, kind: RoomKind, owner: str | None, roster: Roster, moderation: Moderation
    ) -> None:
        self.kind = kind
        self.owner = owner
        """The `Seat.person` of the owner, who needn't be in the room."""
        self.has_stand_ins = True
        self._roster = roster
        self._moderation = moderation

    def is_owner(self, seat: Seat) -> bool:
        return seat.person == self.owner and not seat.bot

    def host(self, now: float) -> Seat | None:
        def host_order(seat: Seat) -> tuple[int, ...]:
            is_owner = self.is_owner(seat)
            return (
                seat.bot,
                seat.has_been_away(ROLE_HELD_FOR, now),
                not is_owner,
                is_owner and not seat.is_present,
                self._moderation.is_muted(seat),
                seat.watching,
                seat.id,
            )

        staying = (seat for seat in self._roster.players() if not seat.has_left)
        # A projector joins as a bot that watches, and has nobody at its controls.
        able = (seat for seat in staying if not (seat.bot and seat.watching))
        if self.owner and not self.has_stand_ins:
            able = (seat for seat in able if self.is_owner(seat))
        return min(able, key=host_order, default=None)

    def is_overseer(self, seat: Seat) -> bool:
        """Watchers and the owner are told of every racer, even in a crowd."""
        return seat.watching or self.is_owner(seat)

    def overseers(self) -> list[int]:
        return [seat.id for seat in self._roster.connected() if self.is_overseer(seat)]

    def check_host(self, seat: Seat, now: float) -> None:
        if not (self.is_owner(seat) or seat is self.host(now)):
            raise Refused(ErrorCode.NOT_HOST, "Only the host can do that.")

    def check_owner(self, seat: Seat, now: float) -> None:
        if self.kind is RoomKind.QUICK:
            raise Refused(ErrorCode.NOT_HOST, "Nobody can do that in a quick-race room.")
        # A program that has a room to itself runs it, until a person comes and owns it.
        is_bot_in_charge = self.owner is None and seat.bot and seat is self.host(now)
        if not (self.is_owner(seat) or is_bot_in_charge):
            raise Refused(ErrorCode.NOT_HOST, "Only the room's owner can do that.")

    def hand_over(self, new_owner: Seat) -> None:
        if self.kind is RoomKind.PERMANENT:
            raise Refused(ErrorCode.NOT_NOW, "You made this permanent room, so it stays yours.")
        if new_owner.bot or not new_owner.is_present:
            raise Refused(ErrorCode.NO_PLAYER, "Only a person who is here can own the room.")
        self._make_owner(new_owner)

    def note_leaving(self, seat: Seat) -> None:
        """An owner who closes their last tab on purpose gives up an ordinary room."""
        has_no_other_tab = all(tab.has_left for tab in self._roster.seats_of(seat.person))
        is_passed_on = self.kind is RoomKind.ORDINARY and self.has_stand_ins
        if is_passed_on and self.is_owner(seat) and has_no_other_tab:
            self.owner = None

    def choose_owner_if_none(self, now: float) -> None:
        if self.kind is RoomKind.ORDINARY and self.owner is None:
            host = self.host(now)
            if host and host.is_present and not host.bot:
                self._make_owner(host)

    def _make_owner(self, seat: Seat) -> None:
        self.owner = seat.person
        self._moderation.unmute(seat)
