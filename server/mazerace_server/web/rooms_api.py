"""HTTP routes for rooms."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import TypeVar

import msgspec
from aiohttp import web

from mazerace.settings.controls import CONTROLS
from mazerace.settings.modes import FOR_A_CLASS, MODES, USUAL
from mazerace.wire.api import Page, RaceSummary, RoomCode, RoomRequest
from mazerace.wire.codec import Malformed, decode_as
from mazerace.wire.codes import ErrorCode
from mazerace_server.records import queries
from mazerace_server.refused import Refused
from mazerace_server.room.player_rows import player_rows
from mazerace_server.web.address_limiter import PASSED_ON
from mazerace_server.web.body import body_of
from mazerace_server.web.context import MATCHMAKER, RECORDS, REGISTRY, RULINGS, USAGE, json_response
from mazerace_server.web.live_room import LiveRoom
from mazerace_server.web.paging import window_of
from mazerace_server.web.passing import in_room
from mazerace_server.web.settling import Released
from mazerace_server.web.spreadsheets import players_csv, races_csv, table_csv

routes = web.RouteTableDef()

T = TypeVar("T")

_MOST_LISTED = 200


@routes.post("/api/rooms")
async def make_room(request: web.Request) -> web.Response:
    try:
        wanted = decode_as(await body_of(request) or b"{}", RoomRequest)
    except Malformed as error:
        raise Refused(ErrorCode.BAD_SETTINGS, f"Those settings won't do: {error}.") from None
    live = await request.app[REGISTRY].make_room(wanted, request[USAGE])
    return json_response(request, RoomCode(live.room.code), 201)


@routes.get("/api/rooms")
async def list_rooms(request: web.Request) -> web.Response:
    return json_response(request, (await request.app[MATCHMAKER].public_rooms())[:_MOST_LISTED])


@routes.get("/api/rooms/{code}")
@in_room
async def describe_room(request: web.Request, live: LiveRoom) -> web.Response:
    return json_response(request, live.room.summary(monotonic()))


@routes.get("/api/rooms/{code}/races")
@in_room
async def list_races(request: web.Request, live: LiveRoom) -> web.Response:
    window = window_of(request)
    races = await _races_of(request, live)
    end = window.offset + window.limit
    next_offset = end if end < len(races) else None
    return json_response(request, Page(races[window.offset : end], next_offset))


@routes.get("/api/rooms/{code}/races.csv")
@in_room
async def save_races(request: web.Request, live: LiveRoom) -> web.Response:
    races = await _races_of(request, live)
    return await _download(request, live, "races", races[::-1], races_csv)


@routes.get("/api/rooms/{code}/table.csv")
@in_room
async def save_table(request: web.Request, live: LiveRoom) -> web.Response:
    table = live.room.scoreboard.latest_table()
    return await _download(request, live, "table", table, table_csv)


@routes.get("/api/rooms/{code}/players.csv")
@in_room
async def save_players(request: web.Request, live: LiveRoom) -> web.Response:
    return await _download(request, live, "players", player_rows(live.room), players_csv)


@routes.get("/api/class-settings")
async def class_settings(request: web.Request) -> web.Response:
    return json_response(request, USUAL.but(**FOR_A_CLASS))


@routes.get("/api/modes")
async def list_modes(request: web.Request) -> web.Response:
    return json_response(request, list(MODES.values()))


@routes.get("/api/controls")
async def list_controls(request: web.Request) -> web.Response:
    return json_response(request, CONTROLS)


@routes.post("/api/quick-race")
async def quick_race(request: web.Request) -> web.Response:
    code = await request.app[MATCHMAKER].quick_room(request[USAGE])
    return json_response(request, RoomCode(code))


@routes.post("/api/rooms/{code}/reservation")
async def reserve_seat(request: web.Request) -> web.Response:
    """For another server, which has been asked for a quick race."""
    code = request.match_info["code"]
    if not (PASSED_ON in request.headers and request.app[MATCHMAKER].reserve_here(code)):
        raise Refused(ErrorCode.ROOM_FULL, "That room has no seat to keep.")
    return json_response(request, RoomCode(code))


@routes.post("/api/rooms/{code}/release")
async def release_room(request: web.Request) -> web.Response:
    """For another server, which has the room's first socket."""
    registry, code = request.app[REGISTRY], request.match_info["code"]
    if PASSED_ON not in request.headers or (reserved := await registry.release(code)) is None:
        raise Refused(ErrorCode.BAD_REQUEST, "That room stays on this server.")
    return json_response(request, Released(reserved))


async def _races_of(request: web.Request, live: LiveRoom) -> list[RaceSummary]:
    """Newest first, with those that are waiting to be saved."""
    if RECORDS not in request.app:
        raise Refused(ErrorCode.NO_RECORDS, "This server keeps no records.")
    records, history = request.app[RECORDS], list(live.room.scoreboard.history)
    rulings = request.app[RULINGS].rulings
    waiting = filter(None, (records.results.waiting_race(past.race) for past in history))
    known: dict[str, RaceSummary | None] = {it.replay.race: it.summary(rulings) for it in waiting}
    if saved := [past.race for past in history if past.race not in known]:
        known |= await records.reader.read(
            lambda connection: {race: queries.race(connection, race) for race in saved}
        )
    found = ((known[past.race], past.round) for past in history)
    return [msgspec.structs.replace(summary, round=round) for summary, round in found if summary]


async def _download(
    request: web.Request, live: LiveRoom, what: str, rows: T, to_csv: Callable[[T], bytes]
) -> web.Response:
    data = await asyncio.to_thread(to_csv, request.app[RULINGS].mask.apply(rows))
    headers = {
        "Content-Disposition": f'attachment; filename="mazerace-{live.room.code}-{what}.csv"'
    }
    return web.Response(body=data, content_type="text/csv", charset="utf-8", headers=headers)
