"""A room settles on the server that its first socket reaches.

A proxy that hashes on the room's code can't know which server made the room. So that server only
holds it, counted against its limits and listed, and releases it when another has the first socket.
"""

from time import monotonic

import aiohttp
from aiohttp import web
from msgspec import Struct

from mazerace.invites import room_code
from mazerace.wire.codec import decode_as
from mazerace.wire.codes import ErrorCode
from mazerace_server.records.leases import Peer
from mazerace_server.refused import Refused
from mazerace_server.web.address_limiter import PASSED_ON
from mazerace_server.web.context import DIRECTORY, OPTIONS, REGISTRY, USAGE
from mazerace_server.web.directory import MOVING
from mazerace_server.web.live_room import LiveRoom


class Released(Struct, frozen=True):
    reserved_seats: int
    """For those who asked for a quick race, and are on their way."""


async def find_for_socket(request: web.Request) -> LiveRoom | Peer:
    """As `Directory.find`, but a room that has had no socket yet is moved here."""
    registry, directory = request.app[REGISTRY], request.app[DIRECTORY]
    typed, usage, released = request.match_info["code"], request[USAGE], None
    place = await directory.find(typed, usage)
    may_move_here = registry.has_space and PASSED_ON not in request.headers
    if isinstance(place, Peer) and may_move_here and (released := await _ask(place, request)):
        place = await directory.find(typed, usage)
    if isinstance(place, LiveRoom):
        registry.settle(place)
        for _ in range(released.reserved_seats if released else 0):
            place.room.reserve_seat(monotonic())
    return place


async def _ask(holder: Peer, request: web.Request) -> Released | None:
    """None if the room stays there."""
    url = f"{holder.address}/api/rooms/{room_code(request.match_info['code'])}/release"
    headers = {PASSED_ON: f"{holder.id} {request[USAGE].address}"}
    timeout = aiohttp.ClientTimeout(request.app[OPTIONS].limits.pass_on_seconds)
    try:
        async with aiohttp.request("POST", url, headers=headers, timeout=timeout) as reply:
            return decode_as(await reply.read(), Released) if reply.status == 200 else None
    except (aiohttp.ClientError, TimeoutError):
        raise Refused(ErrorCode.MOVING, MOVING) from None
