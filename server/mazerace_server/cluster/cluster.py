"""The stored rooms, as one server sees them: whose they are, and taking those that are nobody's."""

import asyncio
import contextlib
import logging
import zlib
from collections.abc import AsyncIterator
from time import monotonic

import sqlalchemy as sa

from mazerace.maze import MazeError
from mazerace.racing.daily import today
from mazerace.wire.api import RoomSummary
from mazerace.wire.codec import Malformed, decode_as
from mazerace.wire.codes import ErrorCode
from mazerace_server.cluster.holding import Holding, Write
from mazerace_server.cluster.keeper import Keeper
from mazerace_server.cluster.lease import Lease
from mazerace_server.metrics import Metrics
from mazerace_server.records import leases, rooms
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.lane import Lane
from mazerace_server.records.rooms import NotOurs, Tenure, Whereabouts
from mazerace_server.refused import Refused
from mazerace_server.room.bot_seats import Quota
from mazerace_server.room.room import Room
from mazerace_server.room.snapshot import TooNew, read_snapshot

log = logging.getLogger(__name__)


class Cluster:
    """What asks the database may raise RecordsError."""

    def __init__(self, lease: Lease, writer: Lane, reader: Lane, metrics: Metrics) -> None:
        self.lease = lease
        self.keeper = Keeper(lease, writer, metrics)
        self._writer = writer
        self._reader = reader
        self._metrics = metrics

    @contextlib.asynccontextmanager
    async def joined(self, address: str) -> AsyncIterator[None]:
        await self.lease.begin(address)
        duties = self.keeper.keep_storing(), self.keeper.keep_renewing()
        tasks = [asyncio.create_task(duty) for duty in duties]
        try:
            yield
        finally:
            if not await self.keeper.flush() and (rooms_left := len(self.keeper.holdings)):
                log.error("%d rooms lose whatever changed while the database was away", rooms_left)
            for task in tasks:
                task.cancel()
            await self.lease.end()

    async def find(self, code: str) -> Whereabouts | None:
        if code in self.keeper.holdings:
            await self.keeper.flush()  # it has just ended here
        return await self._reader.read(lambda connection: rooms.find(connection, code))

    async def claim(self, code: str, found: Whereabouts, bots: Quota) -> Holding | None:
        """None if another server was quicker, or the room was damaged and is gone."""
        tenure = Tenure(code, self.lease.us.id, found.epoch + 1)

        def write(connection: sa.Connection) -> bytes:
            leases.renew(connection, self.lease.us, self.lease.seconds)
            if self.lease.may_take_over:
                leases.end_expired(connection)
            return rooms.claim(connection, tenure)

        try:
            deflated = await self._writer.write(write)
        except NotOurs:
            return None
        try:
            room = Room.restore(read_snapshot(zlib.decompress(deflated)), today, bots, monotonic())
        except TooNew:
            await self._writer.write(lambda connection: rooms.release(connection, tenure))
            raise Refused(ErrorCode.MOVING, "That room needs a newer server than this.") from None
        except (zlib.error, TypeError, Malformed, MazeError, Refused) as error:
            log.error("room %s: its snapshot is damaged, so it is lost (%s)", code, error)
            await self._writer.write(Write(tenure, None))
            return None
        self._metrics.takeovers.inc()
        holding = self.keeper.holdings[code] = Holding(room, tenure, is_stored=True)
        self.keeper.changed(holding)
        return holding

    async def public_elsewhere(self) -> list[RoomSummary]:
        """While the database is away, there are none."""
        found, us = [], self.lease.us.id
        with contextlib.suppress(RecordsError):
            if not self.lease.is_database_away:
                for listing in await self._reader.read(lambda it: rooms.listings(it, us)):
                    with contextlib.suppress(Malformed):
                        found.append(decode_as(listing, RoomSummary))
        return found

    async def count_permanent(self) -> int:
        return await self._reader.read(rooms.count_permanent)
