"""HTTP routes for rooms."""

import asyncio

from aiohttp import web

from mazerace.racing.dials import DIALS
from mazerace.racing.modes import MODES
from mazerace.racing.settings import RoomRequest
from mazerace.wire.api import Page, RoomCode
from mazerace.wire.codec import Malformed, decode_as
from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.web.body import body_of
from mazerace_server.web.context import REGISTRY, VISITOR, json_response
from mazerace_server.web.live_room import LiveRoom
from mazerace_server.web.matchmaker import public_rooms, quick_room
from mazerace_server.web.paging import window_of
from mazerace_server.web.spreadsheets import races_csv, table_csv

routes = web.RouteTableDef()

_MOST_LISTED = 200


@routes.post("/api/rooms")
async def make_room(request: web.Request) -> web.Response:
    try:
        wanted = decode_as(await body_of(request) or b"{}", RoomRequest)
    except Malformed as error:
        raise Refused(ErrorCode.BAD_SETTINGS, f"Those settings won't do: {error}.") from None
    return json_response(
        RoomCode(await request.app[REGISTRY].make_room(wanted, request[VISITOR])), 201
    )


@routes.get("/api/rooms")
async def list_rooms(request: web.Request) -> web.Response:
    return json_response(public_rooms(request.app[REGISTRY])[:_MOST_LISTED])


@routes.get("/api/rooms/{code}")
async def describe_room(request: web.Request) -> web.Response:
    return json_response(_room(request).room.summary())


@routes.get("/api/rooms/{code}/races")
async def list_races(request: web.Request) -> web.Response:
    races, (offset, limit) = list(_room(request).races), window_of(request)
    end = offset + limit
    return json_response(Page(races[offset:end], end if end < len(races) else None))


@routes.get("/api/rooms/{code}/races.csv")
async def save_races(request: web.Request) -> web.Response:
    live = _room(request)
    return _download(live, "races", await asyncio.to_thread(races_csv, list(live.races)[::-1]))


@routes.get("/api/rooms/{code}/table.csv")
async def save_table(request: web.Request) -> web.Response:
    live = _room(request)
    return _download(live, "table", table_csv(live.table))


@routes.get("/api/modes")
async def list_modes(request: web.Request) -> web.Response:
    return json_response(list(MODES.values()))


@routes.get("/api/dials")
async def list_dials(request: web.Request) -> web.Response:
    return json_response(DIALS)


@routes.post("/api/quick-race")
async def quick_race(request: web.Request) -> web.Response:
    return json_response(RoomCode(await quick_room(request.app[REGISTRY], request[VISITOR])))


def _room(request: web.Request) -> LiveRoom:
    return request.app[REGISTRY].find(request.match_info["code"], request[VISITOR])


def _download(live: LiveRoom, what: str, data: bytes) -> web.Response:
    headers = {
        "Content-Disposition": f'attachment; filename="mazerace-{live.room.code}-{what}.csv"'
    }
    return web.Response(body=data, content_type="text/csv", charset="utf-8", headers=headers)
