"""What any player may ask of a room, apart from racing."""

from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Phase
from mazerace.wire.to_server import Rename, Say, Sit
from mazerace_server.refused import Refused
from mazerace_server.room.announcer import Announcer
from mazerace_server.room.chat import Talk
from mazerace_server.room.effects import Effect, Send
from mazerace_server.room.orders import check_between_races
from mazerace_server.room.referee import Referee
from mazerace_server.room.seat import Seat
from mazerace_server.room.seats import GUEST, Seats
from mazerace_server.room.setup import Setup

Request = Say | Sit | Rename


class Requests:
    def __init__(self, setup: Setup, seats: Seats, talk: Talk, announcer: Announcer) -> None:
        self._setup = setup
        self._seats = seats
        self._talk = talk
        self._announcer = announcer

    def grant(
        self, seat: Seat, request: Request, phase: Phase, running: Referee | None, now: float
    ) -> list[Effect]:
        """Raises Refused."""
        settings = self._setup.settings
        if isinstance(request, Say):
            if not settings.chat:
                raise Refused(ErrorCode.CHAT_OFF, "The host has turned chat off.")
            return self._talk.say(seat, request.text, running if settings.fog else None, now)
        check_between_races(phase)
        if isinstance(request, Rename):
            self._seats.rename(seat, request.name)
        else:
            self._seats.move(seat, settings, watch=request.watch)
        self._announcer.note_change()
        return [Send([seat.id], GUEST)] if isinstance(request, Sit) and seat.is_double else []
