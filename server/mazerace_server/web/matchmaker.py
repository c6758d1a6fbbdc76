"""Bringing strangers together: the public rooms, and quick race."""

import asyncio
import contextlib
from time import monotonic

import aiohttp

from mazerace.settings.modes import USUAL
from mazerace.wire.api import RoomRequest, RoomSummary
from mazerace.wire.to_client import Phase
from mazerace_server.cluster.cluster import Cluster
from mazerace_server.options import Limits
from mazerace_server.records.leases import Peer
from mazerace_server.web.address_limiter import PASSED_ON, AddressUsage
from mazerace_server.web.registry import Registry

# The longer countdown lets in somebody who arrives just after. There is no hard bot, because its
# early finish would end the race before most newcomers had finished.
_QUICK = USUAL.but(public=True, bots=2, countdown=5)
_MOST_ASKED_ELSEWHERE = 3


class Matchmaker:
    def __init__(self, registry: Registry, cluster: Cluster | None, limits: Limits) -> None:
        self._registry = registry
        self._cluster = cluster
        self._timeout = aiohttp.ClientTimeout(limits.pass_on_seconds)
        self._making = asyncio.Lock()

    async def public_rooms(self) -> list[RoomSummary]:
        return [summary for _, summary in await self._listed()]

    async def quick_room(self, usage: AddressUsage) -> str:
        """The code of a public room that is keeping a seat for the caller, made if need be."""
        asked = 0
        # Another server's list lags a little, so a room that it shows as racing is asked too.
        for peer, room in sorted(await self._listed(), key=lambda it: it[1].phase is Phase.RACING):
            if peer is None and self.reserve_here(room.code):
                return room.code
            if peer and room.racers < room.settings.max_racers and asked < _MOST_ASKED_ELSEWHERE:
                asked += 1
                if await self._reserve_on(peer, room.code, usage):
                    return room.code
        async with self._making:  # Otherwise two who came together would each make a room.
            if code := next(filter(self.reserve_here, self._registry.rooms), None):
                return code
            live = await self._registry.make_room(RoomRequest.of(_QUICK), usage, is_quick=True)
            self.reserve_here(live.room.code)
            return live.room.code

    def reserve_here(self, code: str) -> bool:
        live = self._registry.rooms.get(code)
        return live is not None and live.room.reserve_seat(monotonic())

    async def _reserve_on(self, peer: Peer, code: str, usage: AddressUsage) -> bool:
        """Only a room's own server knows who else is on their way to it."""
        url = f"{peer.address}/api/rooms/{code}/reservation"
        headers = {PASSED_ON: f"{peer.id} {usage.address}"}
        with contextlib.suppress(aiohttp.ClientError, TimeoutError):
            async with aiohttp.request(
                "POST", url, headers=headers, timeout=self._timeout
            ) as reply:
                return reply.status == 200
        return False

    async def _listed(self) -> list[tuple[Peer | None, RoomSummary]]:
        """On every server, the fullest first. A room here has no peer."""
        elsewhere = await self._cluster.public_elsewhere() if self._cluster else []
        listed: dict[str, tuple[Peer | None, RoomSummary]]
        listed = {summary.code: (peer, summary) for peer, summary in elsewhere}
        for code, live in self._registry.rooms.items():
            if live.room.is_listed:
                listed[code] = None, live.room.summary(monotonic())
        return sorted(listed.values(), key=lambda pair: -pair[1].racers)
