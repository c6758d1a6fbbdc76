"""Keeping this server's rooms stored: soon after each change, and never on the path of a step."""

import asyncio
import logging
from functools import partial
from time import monotonic

import sqlalchemy as sa

from mazerace_server.cluster.lease import Lease
from mazerace_server.cluster.owned_room import OwnedRoom
from mazerace_server.metrics import Metrics
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.rooms import NotOurs, RoomClaim, RoomRow, RoomWrite
from mazerace_server.records.worker import DatabaseWorker

log = logging.getLogger(__name__)

# The pause after a write, in seconds. All changes made during it share the next transaction.
_LEAST_PAUSE, _LONGEST_PAUSE = 0.05, 1


class RoomStore:
    def __init__(self, lease: Lease, writer: DatabaseWorker, metrics: Metrics) -> None:
        """`writer` is the one that saves races, so that a room's writes stay in order."""
        self.rooms: dict[str, OwnedRoom] = {}
        self._lease = lease
        self._writer = writer
        self._metrics = metrics
        self._changed: set[OwnedRoom] = set()
        self._has_work = asyncio.Event()
        self._flushing = asyncio.Lock()
        metrics.watch("rooms_owned", "Open rooms that are stored as ours", self._count_stored)

    async def add(self, code: str, row: RoomRow) -> OwnedRoom | None:
        """Store a new room: now, or when the database is back. None if its code is taken."""
        owned = OwnedRoom(RoomClaim(code, self._lease.us.id, 1), row, is_stored=False)
        self.rooms[code] = owned
        self.note_change(owned)
        await self.flush()
        return self.rooms.get(code)

    def note_change(self, owned: OwnedRoom) -> None:
        self._changed.add(owned)
        self._has_work.set()

    def end(self, owned: OwnedRoom, *, is_kept: bool) -> None:
        """A room that is kept goes to whichever server is next asked for it."""
        owned.has_ended = True
        if not is_kept:
            owned.latest = None
        self.note_change(owned)

    def forget(self, owned: OwnedRoom) -> None:
        """The room is no longer ours."""
        if self._is_ours(owned):
            del self.rooms[owned.claim.code]
            if owned.is_stored and not owned.has_ended:
                log.warning("room %s: another server has taken it over", owned.claim.code)
                self._metrics.rooms_lost.inc()
            owned.on_lost()

    async def flush(self) -> bool:
        """Store what has changed. Returns whether all of it is now stored."""
        async with self._flushing:
            if self._lease.is_database_away:
                return False
            self._changed = set(filter(self._is_ours, self._changed))
            writes = {owned: owned.write() for owned in self._changed if not owned.unsaved_races}
            try:
                lost = await self._writer.write(partial(_write_all, writes)) if writes else ()
            except RecordsError:
                self._metrics.failed_writes.inc()
                return False
            for owned, write in writes.items():
                if owned in lost or write.releases:
                    self.forget(owned)
                if (owned.latest, owned.has_ended) == (write.row, write.releases):
                    self._changed.discard(owned)
                owned.is_stored = True
            return not any(owned.unsaved_races for owned in self._changed)

    async def store_changes(self) -> None:
        """Wait for a change, and store it. Call this again and again."""
        await self._has_work.wait()
        self._has_work.clear()
        began = monotonic()
        await self.flush()
        await asyncio.sleep(min(max(_LEAST_PAUSE, monotonic() - began), _LONGEST_PAUSE))

    async def renew_lease(self) -> None:
        stored = [owned for owned in self.rooms.values() if owned.is_stored]
        if (codes := await self._lease.renew()) is not None:
            for owned in stored:
                if owned.claim.code not in codes:
                    self.forget(owned)
            self._has_work.set()  # Whatever failed before may work now.

    def _is_ours(self, owned: OwnedRoom) -> bool:
        return self.rooms.get(owned.claim.code) is owned

    def _count_stored(self) -> int:
        return sum(owned.is_stored for owned in self.rooms.values())


def _write_all(writes: dict[OwnedRoom, RoomWrite], connection: sa.Connection) -> set[OwnedRoom]:
    """Returns the rooms that are no longer ours."""
    lost = set()
    for owned, write in writes.items():
        try:
            write.apply(connection)
        except NotOurs:
            lost.add(owned)
    return lost
