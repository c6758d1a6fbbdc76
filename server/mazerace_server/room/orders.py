"""What only the host may do."""

from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Error, Phase
from mazerace.wire.to_server import Amend, Configure, Remove
from mazerace_server.refused import Refused
from mazerace_server.room.effects import Dismiss, Effect
from mazerace_server.room.referee import Referee
from mazerace_server.room.seats import Seat, Seats
from mazerace_server.room.setup import Setup

_REMOVED = Error(ErrorCode.REMOVED, "The host has removed you.", fatal=True)

Order = Configure | Amend | Remove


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
        if isinstance(order, Remove):
            return self._remove(order.id, running)
        check_between_races(phase)
        change = self._setup.amend if isinstance(order, Amend) else self._setup.configure
        change(order.settings, self._seats)
        return []

    def _remove(self, who: int, running: Referee | None) -> list[Effect]:
        seat = self._seats.by_id.get(who)
        if seat is None or seat.id == self._seats.host:
            raise Refused(ErrorCode.NO_PLAYER, "There is no such player to remove.")
        self._seats.bar(seat)
        if running:
            running.excuse(who)
        return [Dismiss(who, _REMOVED)]
