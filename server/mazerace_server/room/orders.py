"""What only the host may do."""

from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Error, Phase
from mazerace.wire.to_server import Amend, Configure, HandOver, Mute, Remove
from mazerace_server.refused import Refused
from mazerace_server.room.effects import Dismiss, Effect
from mazerace_server.room.referee import Referee
from mazerace_server.room.seat import Seat
from mazerace_server.room.seats import Seats
from mazerace_server.room.setup import Setup

_REMOVED = Error(ErrorCode.REMOVED, "The host has removed you.", fatal=True)

Order = Configure | Amend | Remove | Mute | HandOver


def check_host(seat: Seat, seats: Seats) -> None:
    if seat.id != seats.host:
        raise Refused(ErrorCode.NOT_HOST, "Only the host can do that.")


def check_between_races(phase: Phase) -> None:
    if phase not in (Phase.LOBBY, Phase.RESULTS):
        raise Refused(ErrorCode.NOT_NOW, "That has to wait until this race is over.")


class Orders:
    def __init__(self, setup: Setup, seats: Seats) -> None:
        self._setup = setup
        self._seats = seats

    def obey(self, seat: Seat, order: Order, phase: Phase, running: Referee | None) -> list[Effect]:
        """Raises Refused."""
        check_host(seat, self._seats)
        match order:
            case Remove():
                return self._remove(self._other(order.id), phase, running)
            case Mute():
                self._seats.mute(self._other(order.id), muted=order.muted)
            case HandOver():
                heir = self._other(order.id)
                if self._seats.is_maker(seat):
                    raise Refused(ErrorCode.NOT_NOW, "You made this room, so you stay its host.")
                if heir.bot or not heir.connected:
                    raise Refused(ErrorCode.NO_PLAYER, "Only a person who is here can be host.")
                self._seats.host = heir.id
            case Amend() | Configure():
                check_between_races(phase)
                change = self._setup.amend if isinstance(order, Amend) else self._setup.configure
                change(order.settings, self._seats)
        return []

    def _other(self, who: int) -> Seat:
        seat = self._seats.by_id.get(who)
        if seat is None or seat.id == self._seats.host:
            raise Refused(ErrorCode.NO_PLAYER, "There is no such other player here.")
        if self._seats.maker and seat.key_hash == self._seats.maker:
            raise Refused(ErrorCode.NOT_HOST, "That is the player who made this room.")
        return seat

    def _remove(self, seat: Seat, phase: Phase, running: Referee | None) -> list[Effect]:
        who = seat.id
        if seat.level:
            check_between_races(phase)
            self._seats.release(seat)
            self._setup.amend({"bots": len(self._seats.bots())}, self._seats)
            return []
        self._seats.bar(seat)
        if running:
            running.excuse(who)
        return [Dismiss(who, _REMOVED)]
