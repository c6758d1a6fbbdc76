"""The application: its routes, and the checks and headers that all of them share."""

import asyncio
import logging

from aiohttp import web
from aiohttp.typedefs import Handler

from mazerace.wire.api import Problem
from mazerace.wire.codes import ErrorCode
from mazerace_server.background import BackgroundTasks
from mazerace_server.options import Options
from mazerace_server.records.backend import RecordsError
from mazerace_server.refused import Refused
from mazerace_server.web import (
    campaign_api,
    context,
    monitoring,
    pages,
    records_api,
    rooms_api,
    sharing_api,
    websocket,
    workshop_api,
)
from mazerace_server.web.address_limiter import PASSED_ON, AddressLimiter
from mazerace_server.web.context import json_response
from mazerace_server.web.directory import Directory
from mazerace_server.web.matchmaker import Matchmaker
from mazerace_server.web.one_room import only_the_room
from mazerace_server.web.registry import Registry
from mazerace_server.web.room_jobs import RoomServices
from mazerace_server.web.sharing_worker import SharingWorker
from mazerace_server.workshop.worker import WorkshopWorker

log = logging.getLogger(__name__)


def make_app(
    options: Options,
    limiter: AddressLimiter,
    registry: Registry,
    services: RoomServices,
    background: BackgroundTasks,
) -> web.Application:
    checks = [_check_request, only_the_room] if options.only_room else [_check_request]
    app = web.Application(middlewares=checks, client_max_size=options.limits.request_bytes)
    app[context.OPTIONS] = options
    app[context.LIMITER] = limiter
    app[context.REGISTRY] = registry
    app[context.BACKGROUND] = background
    app[context.METRICS] = services.metrics
    app[context.RULINGS] = services.rulings
    app[context.DIRECTORY] = Directory(registry, services.cluster)
    app[context.MATCHMAKER] = Matchmaker(registry, services.cluster, options.limits)
    if services.records:
        app[context.RECORDS] = services.records
    app[context.SHARING_WORKER] = sharing_worker = SharingWorker()
    app.on_cleanup.append(lambda _: asyncio.to_thread(sharing_worker.close))
    apis = rooms_api, records_api, campaign_api, sharing_api, workshop_api
    for module in (monitoring, *apis, websocket, pages):
        app.add_routes(module.routes)
    app[context.WORKSHOP] = workshop = WorkshopWorker(options.limits)
    app.on_cleanup.append(lambda _: asyncio.to_thread(workshop.close))
    pages.add_files(app)
    app.on_response_prepare.append(_add_headers)
    return app


@web.middleware
async def _check_request(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        request[context.USAGE] = request.app[context.LIMITER].admit(request)
        if not _origin_allowed(request):
            raise Refused(ErrorCode.BAD_ORIGIN, "Pages from that site may not use this server.")
        if request.method == "OPTIONS":
            headers = {"Access-Control-Allow-Headers": "Content-Type"}
            return web.Response(status=204, headers=headers)
        if request.method == "GET" and request.path.startswith(("/api/", "/races/")):
            await request.app[context.RULINGS].refresh_briefly()
        return await handler(request)
    except Refused as refused:
        return _refusal(request, refused.code, str(refused))
    except RecordsError as error:
        log.error("%s", error)
        return _refusal(request, ErrorCode.NO_RECORDS, "The records can't be read just now.")
    except web.HTTPClientError as error:
        if error.status == 404 and (page := pages.not_found(request)) is not None:
            return page
        code = error.reason.lower().replace(" ", "_")
        return json_response(request, Problem(code, f"{error.reason.capitalize()}."), error.status)


def _refusal(request: web.Request, code: ErrorCode, message: str) -> web.Response:
    request.app[context.METRICS].refused(code)
    return json_response(request, Problem(code, message), code.status)


def _origin_allowed(request: web.Request) -> bool:
    """Browsers name the page behind a request. Other clients send no Origin."""
    origin = request.headers.get("Origin")
    if origin is None or _is_listed(request, origin) or PASSED_ON in request.headers:
        return True
    host = request.host
    if request.app[context.LIMITER].is_proxy(request.remote or ""):
        host = request.headers.get("X-Forwarded-Host", host)
    return origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")


def _is_listed(request: web.Request, origin: str) -> bool:
    listed = request.app[context.OPTIONS].allowed_origins
    return any(origin.lower() == allowed.lower().rstrip("/") for allowed in listed)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["X-Content-Type-Options"] = "nosniff"
    origin = request.headers.get("Origin")
    if origin and _is_listed(request, origin):
        response.headers.update({"Access-Control-Allow-Origin": origin, "Vary": "Origin"})
