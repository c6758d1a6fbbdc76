"""A room's chat, and who hears each line. It is never logged or stored."""

from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from mazerace.names import MAX_CHAT, is_blank, printable
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Chat, ChatCleared
from mazerace_server.bucket import Bucket
from mazerace_server.refused import Refused
from mazerace_server.room.effects import Outbox
from mazerace_server.room.members.roster import Roster
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.race.referee import Referee
from mazerace_server.room.rulings import Ruling

_LINES_KEPT = 50
_LINE_LIMIT = (5, 0.5)
"""A burst, then so many a second."""
_CROWD_LIMIT = (10, 2)
"""The same, for all the racers of a crowd together, since every line goes to all of them."""


class _Line(NamedTuple):
    message: Chat
    person: str
    heard_by: set[int] | None
    """Who has heard a line that is held back from racers in fog. None for any other line."""


class RoomChat:
    def __init__(self, roster: Roster, outbox: Outbox, now: float) -> None:
        self._roster = roster
        self._outbox = outbox
        self._lines: deque[_Line] = deque(maxlen=_LINES_KEPT)
        self._crowd_allowance = Bucket(_CROWD_LIMIT, now)

    def say(self, seat: Seat, typed: str, referee: Referee | None, now: float) -> None:
        """Raises Refused."""
        message = Chat(seat.id, seat.name, _checked(seat, typed, now))
        if self._roster.is_crowd and not (seat.watching or self._crowd_allowance.take(now)):
            raise Refused(ErrorCode.CHAT_TOO_FAST, "Many are chatting at once: wait a moment.")
        audience, heard_by = self._roster.audience, None
        if referee and referee.race.rules.fog and not referee.is_running(seat.id, now):
            audience = [it for it in audience if it == seat.id or not referee.is_kept_in_fog(it)]
            heard_by = set(audience)
        self._lines.append(_Line(message, seat.person, heard_by))
        self._outbox.send(audience, message)

    def send_history(self, who: int, referee: Referee | None) -> None:
        is_kept_in_fog = referee is not None and referee.is_kept_in_fog(who)
        for message, _, heard_by in self._lines:
            if heard_by is None or message.id == who or not is_kept_in_fog:
                self._outbox.tell(who, message)
                if heard_by is not None:
                    heard_by.add(who)

    def deliver_held(self) -> None:
        for index, (message, person, heard_by) in enumerate(list(self._lines)):
            if heard_by is not None:
                not_told = [it for it in self._roster.audience if it not in heard_by]
                self._outbox.send(not_told, message)
                self._lines[index] = _Line(message, person, None)

    def clear(self) -> None:
        self._lines.clear()
        self._outbox.send(self._roster.audience, ChatCleared())

    def rename(self, names: dict[str, str]) -> None:
        """`names` are by person. Lines that have been sent stay as they were."""
        for index, line in enumerate(list(self._lines)):
            if name := names.get(line.person):
                self._lines[index] = line._replace(message=replace(line.message, name=name))

    def erase(self, ruling: Ruling) -> None:
        kept = [it for it in self._lines if not ruling.erases(it.person, it.message.name)]
        self._lines = deque(kept, maxlen=_LINES_KEPT)


def _checked(seat: Seat, typed: str, now: float) -> str:
    if len(typed) > MAX_CHAT:
        raise Refused(ErrorCode.CHAT_TOO_LONG, f"A line can be at most {MAX_CHAT} characters.")
    text = printable(" ".join(typed.split()))
    if is_blank(text):
        raise Refused(ErrorCode.CHAT_EMPTY, "There is nothing in that line.")
    seat.chat_allowance = seat.chat_allowance or Bucket(_LINE_LIMIT, now)
    if not seat.chat_allowance.take(now):
        raise Refused(ErrorCode.CHAT_TOO_FAST, "You are chatting too fast: wait a moment.")
    return text
