"""Bringing strangers together: the public rooms, and quick race."""

import asyncio

from mazerace.racing.modes import USUAL
from mazerace.racing.settings import RoomRequest
from mazerace.wire.api import RoomSummary
from mazerace.wire.features import can_race
from mazerace.wire.to_client import Phase
from mazerace_server.cluster.cluster import Cluster
from mazerace_server.web.guard import Visitor
from mazerace_server.web.registry import Registry

# The longer countdown lets in somebody who arrives just after. The hard bot stays out: the last
# call that its finish begins would cut most newcomers off.
_QUICK = USUAL.but(public=True, bots=2, countdown=5)


class Matchmaker:
    def __init__(self, registry: Registry, cluster: Cluster | None) -> None:
        self._registry = registry
        self._cluster = cluster
        self._matching = asyncio.Lock()

    async def public_rooms(self) -> list[RoomSummary]:
        """On every server, the fullest first."""
        elsewhere = await self._cluster.public_elsewhere() if self._cluster else []
        here = [it.room.summary() for it in self._registry.rooms.values() if it.room.is_listed]
        listed = {summary.code: summary for summary in elsewhere + here}
        return sorted(listed.values(), key=lambda summary: -summary.racers)

    async def quick_room(self, visitor: Visitor) -> str:
        """A public room with a free seat and no race under way, made if need be."""
        async with self._matching:  # or two who came together would each make a room
            for room in await self.public_rooms():
                has_seat = room.racers < room.settings.max_racers
                # The visitor's client may be from the first release.
                suits_anyone = can_race((), room.settings) and not room.settings.daily
                if has_seat and suits_anyone and room.phase is not Phase.RACING:
                    return room.code
            return await self._registry.make_room(RoomRequest.of(_QUICK), visitor, is_quick=True)
