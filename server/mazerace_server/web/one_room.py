"""What a server that was started for one room will answer.

It writes to its host's own records, so other people on the network get that room and its races,
and nothing else.
"""

from aiohttp import web
from aiohttp.typedefs import Handler

from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.web.context import REGISTRY

_PATHS_READ = ("/api/rooms", "/api/modes", "/api/controls", "/api/stages")


@web.middleware
async def only_the_room(request: web.Request, handler: Handler) -> web.StreamResponse:
    if not _is_allowed(request):
        if request.path.startswith("/races/"):
            raise web.HTTPNotFound
        raise Refused(ErrorCode.ONE_ROOM, "This server has only one room: ask for its invite.")
    return await handler(request)


def _is_allowed(request: web.Request) -> bool:
    if request.method not in ("GET", "HEAD") or request.path == "/metrics":
        return False
    if request.path.startswith(("/api/races/", "/races/")):
        rooms = (live.room for live in request.app[REGISTRY].rooms.values())
        raced = {past.race for room in rooms for past in room.scoreboard.history}
        return request.match_info.get("race") in raced
    return not request.path.startswith("/api/") or request.path.startswith(_PATHS_READ)
