"""Finding a room by its code: open here, on another server, or stored and waiting."""

import asyncio
import logging
from time import monotonic

from mazerace.invites import CODE_ALPHABET, room_code
from mazerace.wire.codes import ErrorCode
from mazerace_server.cluster.cluster import Cluster
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.leases import Peer
from mazerace_server.records.rooms import RoomLocation
from mazerace_server.refused import Refused
from mazerace_server.web.guard import Visitor
from mazerace_server.web.live_room import LiveRoom
from mazerace_server.web.registry import Registry

log = logging.getLogger(__name__)

MOVING = "That room is moving to another server: try again in a few seconds."


class Directory:
    def __init__(self, registry: Registry, cluster: Cluster | None) -> None:
        self._registry = registry
        self._cluster = cluster
        self._claims: dict[str, asyncio.Task[LiveRoom | None]] = {}

    async def find(self, typed: str, visitor: Visitor) -> LiveRoom | Peer:
        """The room, or the server to ask for it. Raises Refused or RecordsError."""
        code = room_code(typed)
        for _ in range(2):  # a claim that loses is followed by a look at who won
            found = await self.look_up(code, visitor)
            if isinstance(found, LiveRoom):
                return found
            if place := await self._reach(code, found, visitor):
                return place
        raise Refused(ErrorCode.MOVING, MOVING)

    async def look_up(self, code: str, visitor: Visitor) -> LiveRoom | RoomLocation:
        """Raises as `find`. An address that has guessed too much keeps the rooms that it knew."""
        rooms, stored = self._registry.rooms, None
        if self._cluster and code not in rooms and set(code) <= set(CODE_ALPHABET):
            try:
                stored = await self._cluster.find(code)
            except RecordsError:
                # Not "no such room", on which a client would give up its seat.
                _check_guess(code, visitor, is_right=code in visitor.codes_known)
                raise
        live = rooms.get(code)
        if not (live.room.setup.settings.room.public if live else stored and stored.is_public):
            _check_guess(code, visitor, is_right=bool(live or stored))
        if found := live or stored:
            visitor.knows(code)
            return found
        raise Refused(ErrorCode.NO_ROOM, "There is no room with that code: it may have closed.")

    async def _reach(
        self, code: str, found: RoomLocation, visitor: Visitor
    ) -> LiveRoom | Peer | None:
        assert self._cluster is not None
        lease = self._cluster.lease
        other = found.server if found.server != lease.us else None
        if other and found.is_server_alive:
            return other
        if self._registry.draining and lease.peers:
            return lease.peers[0]
        if code not in self._claims:
            if code in self._cluster.store.rooms or (other and not lease.may_take_over):
                return None
            self._claims[code] = asyncio.create_task(self._claim(code, found, visitor))
        return await asyncio.shield(self._claims[code])

    async def _claim(self, code: str, found: RoomLocation, visitor: Visitor) -> LiveRoom | None:
        assert self._cluster is not None
        try:
            with self._registry.space_for_room(visitor, is_new=False):
                taken = await self._cluster.take(code, found, visitor.bots)
                if taken is None:
                    return None
                log.info("room %s: restored", code)
                return self._registry.open(*taken, visitor)
        finally:
            del self._claims[code]


def _check_guess(code: str, visitor: Visitor, *, is_right: bool) -> None:
    now = monotonic()
    if code not in visitor.codes_known and visitor.wrong_codes.level(now) < 1:
        raise Refused(ErrorCode.TOO_MANY_GUESSES, "Too many wrong room codes: wait a few seconds.")
    if not is_right:
        visitor.wrong_codes.take(now)
