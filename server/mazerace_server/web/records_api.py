"""HTTP routes for finished races, histories, bests and boards."""

from datetime import date

from aiohttp import web

from mazerace.names import BadName, checked_name
from mazerace.racing.daily import today
from mazerace.wire.api import PlayerKey, key_hash, player_id
from mazerace.wire.codec import Malformed, decode_as
from mazerace.wire.codes import ErrorCode
from mazerace_server.records import queries
from mazerace_server.records.saving import rename_player
from mazerace_server.refused import Refused
from mazerace_server.web.body import body_of
from mazerace_server.web.context import OPTIONS, RECORDS, USAGE, json_response
from mazerace_server.web.paging import window_of
from mazerace_server.web.public_address import public_address
from mazerace_server.web.reading import answer

routes = web.RouteTableDef()


@routes.get("/api/races/{race}")
async def race(request: web.Request) -> web.Response:
    return await answer(request, queries.race, request.match_info["race"])


@routes.get("/api/races/{race}/replay")
async def replay(request: web.Request) -> web.Response:
    return await answer(request, queries.replay, request.match_info["race"])


@routes.post("/api/players")
async def identify(request: web.Request) -> web.Response:
    """A page on plain HTTP has no SHA-256 with which to work its own id out."""
    try:
        asked = decode_as(await body_of(request), PlayerKey)
        name = None if asked.name is None else checked_name(asked.name)
    except Malformed as error:
        raise Refused(ErrorCode.BAD_REQUEST, f"That is not a player's key: {error}.") from None
    except BadName as error:
        raise Refused(ErrorCode.BAD_NAME, str(error)) from None
    player = player_id(key_hash(asked.key))
    if name and (records := request.app.get(RECORDS)):
        with request[USAGE].job(request.app[OPTIONS].limits):
            await records.writer.write(lambda connection: rename_player(connection, player, name))
    return json_response(request, {"player": player})


@routes.get("/api/players/{player}/races")
async def history(request: web.Request) -> web.Response:
    player = request.match_info["player"]
    return await answer(request, queries.history, player, window_of(request))


@routes.get("/api/players/{player}/bests")
async def bests(request: web.Request) -> web.Response:
    player = request.match_info["player"]
    return await answer(request, queries.personal_bests, player, window_of(request))


@routes.get("/api/players/{player}/progress")
async def progress(request: web.Request) -> web.Response:
    return await answer(request, queries.progress, request.match_info["player"])


@routes.get("/api/players/{player}/daily")
async def calendar(request: web.Request) -> web.Response:
    player, now = request.match_info["player"], today()
    try:
        month = date.fromisoformat(request.query.get("month", f"{now:%Y-%m}") + "-01")
    except ValueError:
        raise Refused(ErrorCode.BAD_REQUEST, "The month must be like 2026-12.") from None
    return await answer(request, queries.calendar, player, month, now, public_address(request))


@routes.get("/api/players/{player}/mazes/{maze}")
async def runs_on_maze(request: web.Request) -> web.Response:
    player, maze = request.match_info["player"], request.match_info["maze"]
    return await answer(request, queries.fastest_on, player, maze, window_of(request))


@routes.get("/api/boards/ratings")
async def rating_board(request: web.Request) -> web.Response:
    return await answer(request, queries.rating_board, window_of(request))


@routes.get("/api/boards/daily")
async def daily_board(request: web.Request) -> web.Response:
    try:
        day = date.fromisoformat(request.query.get("day", str(today())))
    except ValueError:
        raise Refused(ErrorCode.BAD_REQUEST, "The day must be a date like 2026-12-25.") from None
    return await answer(request, queries.daily_board, day, window_of(request))
