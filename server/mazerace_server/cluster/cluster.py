"""Finding which server has a stored room, and opening here a room that no server has."""

import contextlib
import logging
import zlib
from collections.abc import AsyncIterator
from time import monotonic

import sqlalchemy as sa

from mazerace.racing.daily import today
from mazerace.wire.api import RoomSummary
from mazerace.wire.codec import Malformed, decode_as
from mazerace.wire.codes import ErrorCode
from mazerace_server.cluster.lease import Lease
from mazerace_server.cluster.owned_room import OwnedRoom, row_of
from mazerace_server.cluster.room_store import RoomStore
from mazerace_server.metrics import Metrics
from mazerace_server.records import leases, rooms
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.leases import Peer
from mazerace_server.records.rooms import NotOurs, RoomClaim, RoomLocation
from mazerace_server.records.worker import DatabaseWorker
from mazerace_server.refused import Refused
from mazerace_server.room.bot_seats import Quota
from mazerace_server.room.effects import StoreRoom
from mazerace_server.room.room import Room
from mazerace_server.room.snapshot_reading import TooNew, read_snapshot

log = logging.getLogger(__name__)


class Cluster:
    """Any method that uses the database may raise RecordsError."""

    def __init__(
        self, lease: Lease, writer: DatabaseWorker, reader: DatabaseWorker, metrics: Metrics
    ) -> None:
        self.lease = lease
        self.store = RoomStore(lease, writer, metrics)
        self._writer = writer
        self._reader = reader
        self._metrics = metrics

    @contextlib.asynccontextmanager
    async def joined(self, address: str) -> AsyncIterator[None]:
        await self.lease.begin(address)
        try:
            yield
        finally:
            await self.store.flush()
            if rooms_left := len(self.store.rooms):
                log.error("%d rooms lose whatever changed since their last race", rooms_left)
            await self.lease.end()

    async def find(self, code: str) -> RoomLocation | None:
        if code in self.store.rooms:
            await self.store.flush()  # It has just closed here, so the database is behind.
        return await self._reader.read(lambda connection: rooms.find(connection, code))

    async def take(
        self, code: str, found: RoomLocation, bots: Quota
    ) -> tuple[Room, OwnedRoom] | None:
        """Open a stored room here. None if another server was quicker. Raises Refused."""
        claim = RoomClaim(code, self.lease.us.id, found.epoch + 1)

        def write(connection: sa.Connection) -> tuple[bytes, float]:
            leases.renew(connection, self.lease.us, self.lease.seconds)
            if self.lease.may_take_over:
                leases.end_expired(connection)
            return rooms.take(connection, claim)

        try:
            room = _restored(code, *await self._writer.write(write), bots)
        except NotOurs:
            return None
        except Refused:
            await self._writer.write(lambda connection: rooms.release(connection, claim))
            raise
        self._metrics.takeovers.inc()
        row = row_of(StoreRoom(room.snapshot(), None))
        owned = self.store.rooms[code] = OwnedRoom(claim, row, is_stored=True)
        return room, owned

    async def public_elsewhere(self) -> list[tuple[Peer, RoomSummary]]:
        """While the database is away, there are none."""
        found, us = [], self.lease.us.id
        with contextlib.suppress(RecordsError):
            if not self.lease.is_database_away:
                for peer, listing in await self._reader.read(lambda it: rooms.listings(it, us)):
                    with contextlib.suppress(Malformed):
                        found.append((peer, decode_as(listing, RoomSummary)))
        return found

    async def count_permanent(self) -> int:
        return await self._reader.read(rooms.count_permanent)


def _restored(code: str, deflated: bytes, age: float, bots: Quota) -> Room:
    """Raises Refused. The snapshot is then left as it is, for a backup or a later release."""
    try:
        snapshot = read_snapshot(zlib.decompress(deflated))
        if snapshot.is_closed and age > rooms.KEPT_SECONDS:
            snapshot = snapshot.after_long_closure()
        return Room(snapshot, today, bots, monotonic())
    except TooNew:
        raise Refused(ErrorCode.MOVING, "That room needs a newer server than this.") from None
    except Exception as error:
        log.error("room %s: its snapshot can't be read, and is left as it is (%s)", code, error)
        raise Refused(
            ErrorCode.DAMAGED, "That room can't be opened: tell whoever runs this server."
        ) from None
