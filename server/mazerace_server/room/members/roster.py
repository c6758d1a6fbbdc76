"""The seats of a room, and who is connected to them."""

import math
from collections.abc import Iterator
from itertools import count, islice

from mazerace.bots.levels import LEVELS, LevelName
from mazerace.names import BadName, checked_name, distinct_name
from mazerace.settings.groups import MAX_IN_SIGHT
from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.room.members.seat import SEAT_HELD_FOR, Presence, Seat

OWN_BOT = "bot "
"""How the identity of one of the room's own bots begins."""


class Roster:
    def __init__(self, last_id: int) -> None:
        self.last_id = last_id
        self.by_id: dict[int, Seat] = {}
        self.audience: list[int] = []
        """The seats that have a connection, and so hear what the room says."""

    def __iter__(self) -> Iterator[Seat]:
        # A copy, so that a loop may remove seats.
        return iter(list(self.by_id.values()))

    def players(self) -> list[Seat]:
        """Everybody but the room's own bots."""
        return [seat for seat in self.by_id.values() if not seat.level]

    def racers(self) -> list[Seat]:
        """The players who hold a racer's seat, even if they are away."""
        return [seat for seat in self.players() if not seat.watching]

    def present_racers(self) -> list[Seat]:
        return [seat for seat in self.racers() if seat.is_present]

    def connected(self) -> list[Seat]:
        return [self.by_id[who] for who in self.audience]

    def bots(self) -> list[Seat]:
        return [seat for seat in self.by_id.values() if seat.level]

    def seats_of(self, person: str) -> list[Seat]:
        return [seat for seat in self.by_id.values() if seat.person == person]

    @property
    def is_crowd(self) -> bool:
        """Whether there are too many racers for each to be told of all the others."""
        racers = (seat for seat in self.by_id.values() if not (seat.watching or seat.level))
        return len(self.by_id) > MAX_IN_SIGHT and any(islice(racers, MAX_IN_SIGHT, None))

    @property
    def is_anyone_present(self) -> bool:
        return any(self.by_id[who].is_present for who in self.audience)

    @property
    def is_deserted(self) -> bool:
        """Somebody has been here, and now nobody is connected."""
        return self.last_id > 0 and not self.audience

    def add(self, name: str, identity: str, *, watching: bool, bot: bool) -> Seat:
        self.last_id += 1
        seat = Seat(self.last_id, name, self.free_look(watching), watching, bot, identity)
        self.by_id[seat.id] = seat
        return seat

    def add_bot(self, level: LevelName) -> None:
        names, taken = LEVELS[level].names, {seat.name for seat in self}
        name = self.free_name(next((it for it in names if it not in taken), names[0]))
        self.add(name, OWN_BOT + name, watching=False, bot=True).level = level

    def remove(self, seat: Seat) -> None:
        del self.by_id[seat.id]
        self._update_audience()

    def set_presence(self, seat: Seat, presence: Presence, since: float) -> None:
        seat.presence = presence
        seat.away_since = math.inf if seat.is_present else min(seat.away_since, since)
        is_connected = presence in (Presence.PRESENT, Presence.SILENT)
        seat.held_until = math.inf if is_connected else since + SEAT_HELD_FOR
        self._update_audience()

    def free_name(self, typed: str, seat: Seat | None = None) -> str:
        """The name, with a number if a seat other than this one has it. Raises Refused."""
        try:
            name = checked_name(typed)
        except BadName as error:
            raise Refused(ErrorCode.BAD_NAME, str(error)) from None
        return distinct_name(name, [other.name for other in self if other is not seat])

    def free_look(self, watching: bool) -> int:
        looks = {seat.look for seat in self if seat.watching == watching}
        return next(look for look in count() if look not in looks)

    def give_look(self, seat: Seat, look: int) -> bool:
        """Returns False if another player has it. One of the room's bots gives it up."""
        alike = (it for it in self if it.look == look and it.watching == seat.watching)
        holder = next(alike, seat)
        if holder is not seat and not holder.level:
            return False
        holder.look, seat.look = seat.look, look
        return True

    def _update_audience(self) -> None:
        self.audience = [seat.id for seat in self.players() if seat.held_until == math.inf]
