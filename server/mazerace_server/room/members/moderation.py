"""Whom a room's owner has muted or removed. Both follow the person, whatever tab they use."""

from collections.abc import Iterable

from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.snapshot import Removal

REMOVED_NAME = "Removed player"
"""Shown in place of theirs, which may be what they were removed for."""
MOST_REMOVED = 1000
"""Past this many, the earliest is forgotten, so that a room can't grow without limit."""


class Moderation:
    def __init__(self, muted: dict[str, str], removals: Iterable[Removal]) -> None:
        self.muted = dict(muted)
        """By person, the name that they must keep, since renaming is a way to go on talking."""
        self.removals = list(removals)

    def mute(self, seat: Seat) -> None:
        self.muted[seat.person] = seat.name

    def unmute(self, seat: Seat) -> None:
        self.muted.pop(seat.person, None)

    def is_muted(self, seat: Seat) -> bool:
        return seat.person in self.muted

    def check_not_muted(self, seat: Seat) -> None:
        if self.is_muted(seat):
            raise Refused(ErrorCode.MUTED, "The room's owner has muted you.")

    def bar(self, tabs: list[Seat]) -> None:
        barred = frozenset(it for tab in tabs for it in (tab.person, tab.identity, tab.token_hash))
        self.add(Removal(tabs[0].name, tuple(tab.id for tab in tabs), tabs[0].person, barred))

    def add(self, removal: Removal) -> None:
        self.removals = [*self.removals, removal][-MOST_REMOVED:]

    def readmit(self, seat_id: int) -> None:
        others = [removal for removal in self.removals if seat_id not in removal.seat_ids]
        if others == self.removals:
            raise Refused(ErrorCode.NO_PLAYER, "No such player has been removed.")
        self.removals = others

    def barred(self) -> set[str]:
        return {it for removal in self.removals for it in removal.barred}
