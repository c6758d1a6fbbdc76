"""HTTP routes for the campaign: its stages, a player's progress, and the boards."""

import re

from aiohttp import web

from mazerace.campaign.stages import STAGES, Stage, stage_maze, stage_named
from mazerace.grid import MazeError
from mazerace.maze_data import MazeData
from mazerace.wire.api import StageDetail
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import StageSummary
from mazerace.words import seconds
from mazerace_server.campaign_map import campaign_map
from mazerace_server.records.stage_queries import finished_stages, stage_board
from mazerace_server.refused import Refused
from mazerace_server.web.context import RECORDS, json_response
from mazerace_server.web.paging import window_of
from mazerace_server.web.public_address import public_address
from mazerace_server.web.reading import answer, read

routes = web.RouteTableDef()


@routes.get("/api/stages")
async def list_stages(request: web.Request) -> web.Response:
    return json_response(request, list(map(StageSummary.of, STAGES.values())))


@routes.get("/api/stages/{stage}")
async def describe_stage(request: web.Request) -> web.Response:
    stage = stage_of(request)
    maze = None if stage.fog else MazeData.of(stage_maze(stage))
    return json_response(request, StageDetail(StageSummary.of(stage), maze))


@routes.get("/api/stages/{stage}/share")
async def line_to_share(request: web.Request) -> web.Response:
    stage, address = stage_of(request), public_address(request)
    line = f"Maze Race {stage.title}: gold is {seconds(stage.medals_ms.gold)}"
    link = f" {address}/campaign/{stage.id}" if address else ""
    return json_response(request, {"share": line + link})


@routes.get("/api/players/{player}/stages")
async def player_stages(request: web.Request) -> web.Response:
    return await answer(request, finished_stages, request.match_info["player"])


@routes.get("/api/players/{player}/campaign")
async def player_map(request: web.Request) -> web.Response:
    finished = None
    if RECORDS in request.app:
        finished = await read(request, finished_stages, request.match_info["player"])
    return json_response(request, campaign_map(finished))


@routes.get("/api/boards/stages/{stage}")
async def board(request: web.Request) -> web.Response:
    player = request.query.get("player")
    if player is not None and not re.fullmatch("[0-9a-f]{24}", player):
        raise Refused(ErrorCode.BAD_REQUEST, "The player must be an id of 24 hex digits.")
    return await answer(request, stage_board, stage_of(request).id, window_of(request), player)


def stage_of(request: web.Request) -> Stage:
    try:
        return stage_named(request.match_info["stage"])
    except MazeError as error:
        raise Refused(ErrorCode.NO_STAGE, str(error)) from None
