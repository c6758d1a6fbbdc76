"""Keeping this server's rooms stored: soon after each change, and never on the path of a step."""

import asyncio
import logging
from functools import partial
from time import monotonic

import sqlalchemy as sa

from mazerace.names import printable
from mazerace_server.cluster.lease import Lease
from mazerace_server.cluster.owned_room import OwnedRoom
from mazerace_server.metrics import Metrics
from mazerace_server.records import rooms
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.rooms import NotOurs, RoomClaim, RoomRow, RoomWrite
from mazerace_server.records.worker import DatabaseWorker

log = logging.getLogger(__name__)

# The pause after a write, in seconds. All changes made during it share the next transaction.
_LEAST_PAUSE, _LONGEST_PAUSE = 0.05, 1
# After an outage every room has changed, and one transaction for all would run out of time.
_ROOMS_A_TRANSACTION = 100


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
        self._is_failing = False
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
        """Store what has changed. Returns whether all is now stored, but for refused rooms."""
        async with self._flushing:
            if self._lease.is_database_away:
                return False
            self._changed = set(filter(self._is_ours, self._changed))
            changed = list(self._changed)
            for first in range(0, len(changed), _ROOMS_A_TRANSACTION):
                if not await self._write(changed[first : first + _ROOMS_A_TRANSACTION]):
                    return False
            return not any(owned.unsaved_races for owned in self._changed)

    def is_refused(self, code: str) -> bool:
        """Whether the room's latest write failed while the database was taking others."""
        return code in self.rooms and self.rooms[code].refusal is not None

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

    async def _write(self, changed: list[OwnedRoom]) -> bool:
        """Returns whether the database took the transaction."""
        writes = {owned: owned.write() for owned in changed if not owned.unsaved_races}
        if not writes:
            return True
        try:
            errors = await self._writer.write(partial(_write_each, writes))
        except RecordsError as error:
            self._metrics.failed_writes.inc()
            if not self._is_failing:
                log.error("rooms can't be stored, and will be tried again: %s", error)
            self._is_failing = True
            return False
        self._is_failing = False
        for owned, write in writes.items():
            match errors.get(owned):
                case None:
                    self._note_written(owned, write)
                case NotOurs():
                    self.forget(owned)
                case failure:
                    self._note_refused(owned, _reason(failure))
        return True

    def _note_written(self, owned: OwnedRoom, write: RoomWrite) -> None:
        if owned.refusal is not None:
            log.warning("room %s: stored again", owned.claim.code)
        owned.is_stored, owned.refusal = True, None
        if write.releases:
            self.forget(owned)
        if (owned.latest, owned.has_ended) == (write.row, write.releases):
            self._changed.discard(owned)

    def _note_refused(self, owned: OwnedRoom, reason: str) -> None:
        self._metrics.failed_writes.inc()
        if reason != owned.refusal:
            code = owned.claim.code
            log.error("room %s: can't be stored, and will be tried again (%s)", code, reason)
        owned.refusal = reason

    def _is_ours(self, owned: OwnedRoom) -> bool:
        return self.rooms.get(owned.claim.code) is owned

    def _count_stored(self) -> int:
        return sum(owned.is_stored for owned in self.rooms.values())


def _write_each(
    writes: dict[OwnedRoom, RoomWrite], connection: sa.Connection
) -> dict[OwnedRoom, Exception]:
    """Returns the errors of the rooms that were not written. The others are written regardless."""
    errors: dict[OwnedRoom, Exception] = {}
    for owned, write in writes.items():
        savepoint = connection.begin_nested()
        try:
            rooms.lock(connection, write.claim)
            write.apply(connection)
        except Exception as error:
            if connection.invalidated:
                raise
            savepoint.rollback()
            errors[owned] = error
        else:
            savepoint.commit()
    return errors


def _reason(error: Exception) -> str:
    """Only the driver's first line, since the others may quote the row, with its players' names."""
    return printable(str(getattr(error, "orig", error)).partition("\n")[0])
