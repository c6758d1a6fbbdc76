"""HTTP routes for making, reading, solving and drawing."""

import asyncio
import io

from aiohttp import web

from mazerace.invites import room_code
from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.web.body import body_of
from mazerace_server.web.context import DIRECTORY, OPTIONS, USAGE, WORKSHOP

routes = web.RouteTableDef()

_LONGEST_INVITE_BYTES = 300
_CHECK_CALLER_EVERY_SECONDS = 0.2
_FILE_TYPES = {
    "write": "application/octet-stream",
    "sheets": "application/pdf",
    "preview": "image/png",
}


@routes.post("/api/mazes/{job:generate|read|solve|write|sheets|preview}")
async def work_on_maze(request: web.Request) -> web.Response:
    job = request.match_info["job"]
    body = await body_of(request, request.app[OPTIONS].limits.file_bytes if job == "read" else None)
    content_type = _FILE_TYPES.get(job, "application/json")
    return web.Response(body=await _do(request, job, body), content_type=content_type)


@routes.get("/api/rooms/{code}/qr.svg")
async def qr_code(request: web.Request) -> web.Response:
    """Behind a proxy, only the page knows the address that it was reached by."""
    code = room_code(request.match_info["code"])
    await request.app[DIRECTORY].look_up(code, request[USAGE])
    invite = request.query.get("invite", "")
    if len(invite.encode()) > _LONGEST_INVITE_BYTES or not invite.endswith(f"/rooms/{code}"):
        raise Refused(ErrorCode.BAD_REQUEST, "The invite must be an address of this room.")
    # This takes milliseconds, and a lobby shouldn't wait for it behind somebody's sheets.
    with request[USAGE].job(request.app[OPTIONS].limits):
        picture = await asyncio.to_thread(_qr_svg, invite)
    return web.Response(body=picture, content_type="image/svg+xml")


def _qr_svg(invite: str) -> bytes:
    import segno  # It is slow to import, and most starts don't need it.

    picture = io.BytesIO()
    segno.make_qr(invite.encode()).save(picture, kind="svg", omitsize=True, light="#fff", border=3)
    return picture.getvalue()


async def _do(request: web.Request, job: str, body: bytes) -> bytes:
    with request[USAGE].job(request.app[OPTIONS].limits):
        work = asyncio.create_task(request.app[WORKSHOP].do(job, body, dict(request.query)))
        try:
            # aiohttp doesn't tell a handler that its caller has left, but it drops the transport.
            while request.transport is not None:
                await asyncio.wait([work], timeout=_CHECK_CALLER_EVERY_SECONDS)
                if work.done():
                    return work.result()
            raise Refused(ErrorCode.BAD_REQUEST, "The caller left before the job was done.")
        finally:
            work.cancel()
