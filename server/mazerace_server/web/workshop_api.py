"""HTTP routes for making, reading, solving and drawing."""

from time import monotonic

from aiohttp import web

from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.web.body import body_of
from mazerace_server.web.context import DIRECTORY, OPTIONS, VISITOR, WORKBENCH

routes = web.RouteTableDef()

_LONGEST_INVITE = 300
_FILE_TYPES = {"write": "application/octet-stream", "sheets": "application/pdf"}


@routes.post("/api/mazes/{job:generate|read|solve|write|sheets}")
async def work_on_maze(request: web.Request) -> web.Response:
    job = request.match_info["job"]
    body = await body_of(request, request.app[OPTIONS].limits.file_bytes if job == "read" else None)
    content_type = _FILE_TYPES.get(job, "application/json")
    return web.Response(body=await _do(request, job, body), content_type=content_type)


@routes.get("/api/rooms/{code}/qr.svg")
async def qr_code(request: web.Request) -> web.Response:
    """Behind a proxy, only the page knows the address that it was reached by."""
    code = request.match_info["code"].upper()
    await request.app[DIRECTORY].look_up(code, request[VISITOR])
    invite = request.query.get("invite", "")
    if len(invite) > _LONGEST_INVITE or not invite.endswith(f"/rooms/{code}"):
        raise Refused(ErrorCode.BAD_REQUEST, "The invite must be an address of this room.")
    picture = await _do(request, "qr", invite.encode())
    return web.Response(body=picture, content_type="image/svg+xml")


async def _do(request: web.Request, job: str, body: bytes) -> bytes:
    visitor, limits = request[VISITOR], request.app[OPTIONS].limits
    if visitor.jobs_waiting >= limits.jobs_waiting // 2 or not visitor.jobs.take(monotonic()):
        raise Refused(ErrorCode.TOO_MANY_REQUESTS, "Too much work from your address: slow down.")
    visitor.jobs_waiting += 1
    try:
        return await request.app[WORKBENCH].do(job, body, dict(request.query))
    finally:
        visitor.jobs_waiting -= 1
