"""This server's lease: a row that it keeps renewing, to show other servers that it is alive."""

import contextlib
import logging
import math
from time import monotonic

import sqlalchemy as sa

from mazerace_server.metrics import Metrics
from mazerace_server.options import Limits
from mazerace_server.records import leases, rooms
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.leases import Peer
from mazerace_server.records.worker import DatabaseWorker

log = logging.getLogger(__name__)


class Lease:
    def __init__(
        self, worker: DatabaseWorker, server: str, limits: Limits, metrics: Metrics
    ) -> None:
        """Give it a worker of its own, so that a queue of races to save can't delay renewal."""
        self.us = Peer(server, "")
        self.peers: list[Peer] = []
        self.seconds = limits.lease_seconds
        self.renew_every = limits.renew_every_seconds
        self._worker = worker
        self._metrics = metrics
        self._takeovers_from = -math.inf
        self._remove_unused_at = -math.inf
        self._renewed_at = monotonic()

    @property
    def is_database_away(self) -> bool:
        return self._takeovers_from == math.inf

    @property
    def may_take_over(self) -> bool:
        """After an outage, let healthy servers renew before taking their rooms."""
        return monotonic() >= self._takeovers_from and not self._is_overdue

    @property
    def _is_overdue(self) -> bool:
        """Our renewal is late. The same cause may have delayed healthy servers' renewals too."""
        return monotonic() > self._renewed_at + 2 * self.renew_every

    async def begin(self, address: str) -> None:
        """Call with the port bound, so that any earlier server at this address is dead."""
        self.us = self.us._replace(address=address)

        def write(connection: sa.Connection) -> None:
            leases.end_at(connection, address)
            leases.renew(connection, self.us, self.seconds)

        await self._worker.write(write)
        self._renewed_at = monotonic()

    async def renew(self) -> set[str] | None:
        """The codes of the rooms that are still ours, or None if the database is away."""
        try:
            owned, alive = await self._worker.write(self._renew)
        except RecordsError as error:
            self._metrics.failed_writes.inc()
            if not self.is_database_away:
                log.error("the database is away, and races go on without it: %s", error)
            self._takeovers_from = math.inf
            return None
        if self.is_database_away:
            log.warning("the database is back")
        if self.is_database_away or self._is_overdue:
            self._takeovers_from = monotonic() + 2 * self.renew_every
        self._renewed_at = monotonic()
        before, self.peers = self.peers, [peer for peer in alive if peer != self.us]
        if any(peer.address == self.us.address and peer not in before for peer in self.peers):
            log.error("another server is at %s too: give each an --advertise", self.us.address)
        return owned

    async def end(self) -> None:
        with contextlib.suppress(RecordsError):  # it will run out by itself
            await self._worker.write(lambda connection: leases.end_at(connection, self.us.address))

    def _renew(self, connection: sa.Connection) -> tuple[set[str], list[Peer]]:
        leases.renew(connection, self.us, self.seconds)
        if self.may_take_over:
            leases.end_expired(connection)
            if monotonic() >= self._remove_unused_at:
                self._remove_unused_at = monotonic() + rooms.COUNT_UNUSED_EVERY
                rooms.remove_unused(connection)
        return rooms.owned_by(connection, self.us.id), leases.alive(connection)
