"""Bringing strangers together: the public rooms, and quick race."""

from mazerace.racing.modes import USUAL
from mazerace.racing.settings import RoomRequest
from mazerace.wire.api import RoomSummary
from mazerace.wire.features import can_race
from mazerace.wire.to_client import Phase
from mazerace_server.web.guard import Visitor
from mazerace_server.web.registry import Registry

# The longer countdown lets in somebody who arrives just after. The hard bot stays out: the last
# call that its finish begins would cut most newcomers off.
_QUICK = USUAL.but(public=True, bots=2, countdown=5)


def public_rooms(registry: Registry) -> list[RoomSummary]:
    """The fullest first."""
    rooms = (live.room for live in registry.rooms.values())
    listed = (room for room in rooms if room.settings.public and not room.seats.deserted)
    return sorted((room.summary() for room in listed), key=lambda summary: -summary.racers)


async def quick_room(registry: Registry, visitor: Visitor) -> str:
    """A public room with a free seat and no race under way, made if need be."""
    for room in public_rooms(registry):
        has_seat = room.racers < room.settings.max_racers
        # The visitor's client may be from the first release.
        suits_anyone = can_race((), room.settings) and not room.settings.daily
        if has_seat and suits_anyone and room.phase is not Phase.RACING:
            return room.code
    return await registry.make_room(RoomRequest.of(_QUICK), visitor, is_quick=True)
