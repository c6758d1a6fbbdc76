"""A room's talk: who may speak, and who hears it. It is never logged or stored."""

from collections import deque
from collections.abc import Collection

from mazerace.names import MAX_CHAT, is_blank, printable
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Chat
from mazerace_server.bucket import Bucket
from mazerace_server.refused import Refused
from mazerace_server.room.effects import Effect, Send
from mazerace_server.room.referee import Referee
from mazerace_server.room.seat import Seat
from mazerace_server.room.seats import Seats

_HISTORY = 50
_LINES = (5, 0.5)
"""A burst, then so many a second."""


class Talk:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._heard: deque[Chat] = deque(maxlen=_HISTORY)
        self._held: deque[Chat] = deque(maxlen=_HISTORY)
        """What could coach a racer in fog, kept from the racers until the race is over."""
        self._kept_from: Collection[int] = ()

    def say(self, seat: Seat, typed: str, in_fog: Referee | None, now: float) -> list[Effect]:
        """Raises Refused."""
        line = Chat(seat.id, seat.name, self._checked(seat, typed, now))
        if in_fog is None or in_fog.is_running(seat.id, now):
            self._heard.append(line)
            return [Send(self._seats.connected, line)]
        self._held.append(line)
        self._kept_from = set(in_fog.race.racers)
        return [Send([who for who in self._seats.connected if self._hears(who, line)], line)]

    def history_for(self, who: int) -> list[Effect]:
        lines = [*self._heard, *(line for line in self._held if self._hears(who, line))]
        return [Send([who], line) for line in lines[-_HISTORY:]]

    def race_ended(self) -> list[Effect]:
        connected = self._seats.connected
        effects: list[Effect] = [
            Send([who for who in connected if not self._hears(who, line)], line)
            for line in self._held
        ]
        self._heard += self._held
        self._held.clear()
        return effects

    def _hears(self, who: int, held: Chat) -> bool:
        return who == held.id or who not in self._kept_from

    def _checked(self, seat: Seat, typed: str, now: float) -> str:
        if self._seats.is_muted(seat):
            raise Refused(ErrorCode.MUTED, "The host has muted you.")
        if len(typed) > MAX_CHAT:
            raise Refused(ErrorCode.CHAT_TOO_LONG, f"A line can be at most {MAX_CHAT} characters.")
        if is_blank(text := printable(" ".join(typed.split()))):
            raise Refused(ErrorCode.CHAT_EMPTY, "There is nothing in that line.")
        seat.lines = seat.lines or Bucket(_LINES, now)
        if not seat.lines.take(now):
            raise Refused(ErrorCode.CHAT_TOO_FAST, "You are chatting too fast: wait a moment.")
        return text
