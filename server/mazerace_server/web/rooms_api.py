"""HTTP routes for rooms."""

import asyncio
import contextlib

import msgspec
from aiohttp import web

from mazerace.racing.dials import DIALS
from mazerace.racing.modes import MODES
from mazerace.racing.settings import RoomRequest
from mazerace.wire.api import Page, RaceSummary, RoomCode
from mazerace.wire.codec import Malformed, decode_as
from mazerace.wire.codes import ErrorCode
from mazerace_server.records import queries
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.hiding import HIDDEN, Mask
from mazerace_server.refused import Refused
from mazerace_server.web.body import body_of
from mazerace_server.web.context import MATCHMAKER, RECORDS, REGISTRY, VISITOR, json_response
from mazerace_server.web.live_room import LiveRoom
from mazerace_server.web.paging import window_of
from mazerace_server.web.passing import in_room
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
    listed, mask = await request.app[MATCHMAKER].public_rooms(), await _mask(request)
    return json_response(
        [
            msgspec.structs.replace(it, host=HIDDEN) if it.host and mask.hides(it.host) else it
            for it in listed[:_MOST_LISTED]
        ]
    )


@routes.get("/api/rooms/{code}")
@in_room
async def describe_room(request: web.Request, live: LiveRoom) -> web.Response:
    return json_response(live.room.summary())


@routes.get("/api/rooms/{code}/races")
@in_room
async def list_races(request: web.Request, live: LiveRoom) -> web.Response:
    window = window_of(request)
    races, end = await _races_of(request, live), window.offset + window.limit
    return json_response(Page(races[window.offset : end], end if end < len(races) else None))


@routes.get("/api/rooms/{code}/races.csv")
@in_room
async def save_races(request: web.Request, live: LiveRoom) -> web.Response:
    races = await _races_of(request, live)
    return _download(live, "races", await asyncio.to_thread(races_csv, races[::-1]))


@routes.get("/api/rooms/{code}/table.csv")
@in_room
async def save_table(request: web.Request, live: LiveRoom) -> web.Response:
    table = list(map(await _mask(request), live.room.scoreboard.table))
    return _download(live, "table", table_csv(table))


@routes.get("/api/modes")
async def list_modes(request: web.Request) -> web.Response:
    return json_response(list(MODES.values()))


@routes.get("/api/dials")
async def list_dials(request: web.Request) -> web.Response:
    return json_response(DIALS)


@routes.post("/api/quick-race")
async def quick_race(request: web.Request) -> web.Response:
    return json_response(RoomCode(await request.app[MATCHMAKER].quick_room(request[VISITOR])))


async def _races_of(request: web.Request, live: LiveRoom) -> list[RaceSummary]:
    """Newest first. Those that were saved come from the records, which may have been moderated."""
    history = list(live.room.scoreboard.history)[live.room.is_saving :]
    known: dict[str, RaceSummary | None] = {it.race: it for it in live.unsaved_races}
    if earlier := [past.race for past in history if past.race not in known]:
        known |= await request.app[RECORDS].read(
            lambda connection: {race: queries.race(connection, race) for race in earlier}
        )
    found = ((known[past.race], past.round) for past in history)
    return [msgspec.structs.replace(summary, round=round) for summary, round in found if summary]


async def _mask(request: web.Request) -> Mask:
    """Rooms stay within reach while the database is away, so this doesn't wait long for it."""
    with contextlib.suppress(RecordsError, TimeoutError):
        if records := request.app.get(RECORDS):
            return await asyncio.wait_for(records.read(Mask), 1)
    return Mask(None)


def _download(live: LiveRoom, what: str, data: bytes) -> web.Response:
    headers = {
        "Content-Disposition": f'attachment; filename="mazerace-{live.room.code}-{what}.csv"'
    }
    return web.Response(body=data, content_type="text/csv", charset="utf-8", headers=headers)
