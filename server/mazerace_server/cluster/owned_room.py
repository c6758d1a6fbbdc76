"""One stored room that this server has open, and what remains to be written of it."""

from collections.abc import Callable
from dataclasses import dataclass

from mazerace.wire.codec import encode
from mazerace_server.records.rooms import RoomClaim, RoomRow, RoomWrite
from mazerace_server.room.effects import StoreRoom
from mazerace_server.room.snapshot import RoomKind


@dataclass(eq=False)
class OwnedRoom:
    claim: RoomClaim
    latest: RoomRow | None
    """None once the room is to be deleted."""
    is_stored: bool
    has_ended: bool = False
    unsaved_races: int = 0
    """While there are any, the room is written only together with one of them."""
    refusal: str | None = None
    """Why the database refused this room's latest write, if it did."""
    on_lost: Callable[[], None] = lambda: None

    def write(self) -> RoomWrite:
        return RoomWrite(self.claim, self.latest, not self.is_stored, releases=self.has_ended)


def row_of(order: StoreRoom) -> RoomRow:
    snapshot = order.snapshot
    return RoomRow(
        snapshot=encode(snapshot),
        listing=encode(order.listing).decode() if order.listing else None,
        is_public=snapshot.setup.settings.public,
        is_permanent=snapshot.members.kind is RoomKind.PERMANENT,
    )
