"""Keeping this server's rooms stored: soon after each change, and never on the path of a step."""

import asyncio
import logging
from functools import partial
from time import monotonic

import sqlalchemy as sa

from mazerace_server.cluster.holding import Holding, Write
from mazerace_server.cluster.lease import Lease
from mazerace_server.metrics import Metrics
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.lane import Lane
from mazerace_server.records.rooms import NotOurs, Tenure
from mazerace_server.room.room import Room

log = logging.getLogger(__name__)

# Changes that come meanwhile share the next transaction, however many rooms make them.
_LEAST_PAUSE, _LONGEST_PAUSE = 0.05, 1


class Keeper:
    def __init__(self, lease: Lease, lane: Lane, metrics: Metrics) -> None:
        """`lane` is the one that saves races, so that a room's writes stay in order."""
        self.holdings: dict[str, Holding] = {}
        self._lease = lease
        self._lane = lane
        self._metrics = metrics
        self._changed: set[Holding] = set()
        self._has_work = asyncio.Event()
        self._flushing = asyncio.Lock()
        metrics.watch("rooms_owned", "Open rooms that are stored as ours", self._count_stored)

    async def add(self, room: Room) -> Holding | None:
        """Store a new room: now, or when the database is back. None if its code is taken."""
        holding = Holding(room, Tenure(room.code, self._lease.us.id, 1), is_stored=False)
        self.holdings[room.code] = holding
        self.changed(holding)
        await self.flush()
        return self.holdings.get(room.code)

    def changed(self, holding: Holding) -> None:
        self._changed.add(holding)
        self._has_work.set()

    def lose(self, holding: Holding) -> None:
        if self._holds(holding):
            del self.holdings[holding.room.code]
            if holding.is_stored and not holding.last_write:
                log.warning("room %s: another server has taken it over", holding.room.code)
                self._metrics.rooms_lost.inc()
            holding.on_lost()

    async def flush(self) -> bool:
        """Store what has changed. False if the database is away, or didn't take it."""
        async with self._flushing:
            if self._lease.is_database_away:
                return False
            changed, self._changed = filter(self._holds, self._changed), set()
            writes = {holding: write for holding in changed if (write := holding.pending())}
            try:
                lost = await self._lane.write(partial(_write_all, writes)) if writes else ()
            except RecordsError:
                self._metrics.failed_writes.inc()
                self._changed |= writes.keys()
                return False
            for holding, write in writes.items():
                if holding in lost or write.lets_go:
                    self.lose(holding)
                holding.is_stored, holding.written = True, write.entry
            return True

    async def keep_storing(self) -> None:
        while await self._has_work.wait():
            self._has_work.clear()
            began = monotonic()
            await self.flush()
            await asyncio.sleep(min(max(_LEAST_PAUSE, monotonic() - began), _LONGEST_PAUSE))

    async def keep_renewing(self) -> None:
        while True:
            stored = [holding for holding in self.holdings.values() if holding.is_stored]
            if (owned := await self._lease.renew()) is not None:
                for holding in stored:
                    if holding.room.code not in owned:
                        self.lose(holding)
                self._has_work.set()  # whatever failed before may work now
            await asyncio.sleep(self._lease.renew_every)

    def _holds(self, holding: Holding) -> bool:
        return self.holdings.get(holding.room.code) is holding

    def _count_stored(self) -> int:
        return sum(holding.is_stored for holding in self.holdings.values())


def _write_all(writes: dict[Holding, Write], connection: sa.Connection) -> set[Holding]:
    """Returns those that are no longer ours."""
    lost = set()
    for holding, write in writes.items():
        try:
            write(connection)
        except NotOurs:
            lost.add(holding)
    return lost
