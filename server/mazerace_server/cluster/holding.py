"""One room that this server owns, and what there is to write of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import sqlalchemy as sa

from mazerace.wire.codec import encode
from mazerace_server.records import rooms
from mazerace_server.records.rooms import Entry, Tenure
from mazerace_server.room.room import Room


@dataclass(frozen=True)
class Write:
    """The room at one moment, for a thread to store. Doing so may raise NotOurs."""

    tenure: Tenure
    entry: Entry | None
    """None removes the room."""
    is_first: bool = False
    """Only a first write inserts. A later one would revive a room that its next owner ended."""
    lets_go: bool = False

    def __call__(self, connection: sa.Connection) -> None:
        if self.entry is None:
            rooms.delete(connection, self.tenure)
            return
        (rooms.insert if self.is_first else rooms.update)(connection, self.tenure, self.entry)
        if self.lets_go:
            rooms.release(connection, self.tenure)


@dataclass(eq=False)
class Holding:
    room: Room
    tenure: Tenure
    is_stored: bool
    on_lost: Callable[[], None] = lambda: None
    written: Entry | None = None
    last_write: Write | None = None
    """Set once the room has ended here."""

    def write(self) -> Write:
        room = self.room
        listing = encode(room.summary()).decode() if room.is_listed else None
        is_permanent = room.seats.maker is not None
        entry = Entry(encode(room.snapshot()), listing, room.settings.public, is_permanent)
        return Write(self.tenure, entry, is_first=not self.is_stored)

    def pending(self) -> Write | None:
        if self.last_write or self.room.is_saving:
            return self.last_write
        return write if (write := self.write()).entry != self.written else None

    def end(self, *, is_kept: bool) -> None:
        """A room that is kept goes to whichever server is next asked for it."""
        if self.last_write is None:
            last = self.write() if is_kept else Write(self.tenure, None)
            self.last_write = replace(last, lets_go=True)
