"""The application: its routes, and the checks and headers that all of them share."""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler

from mazerace.wire.api import Problem
from mazerace.wire.codes import ErrorCode
from mazerace_server.metrics import Metrics
from mazerace_server.options import Options
from mazerace_server.records.database import Database
from mazerace_server.refused import Refused
from mazerace_server.web import monitoring, pages, records_api, rooms_api, websocket, workshop_api
from mazerace_server.web.context import (
    DATABASE,
    GUARD,
    METRICS,
    OPTIONS,
    REGISTRY,
    VISITOR,
    WORKBENCH,
    json_response,
)
from mazerace_server.web.guard import Guard
from mazerace_server.web.registry import Registry
from mazerace_server.workbench.bench import Workbench


def make_app(
    options: Options, guard: Guard, registry: Registry, metrics: Metrics, database: Database | None
) -> web.Application:
    app = web.Application(middlewares=[_gatekeeper], client_max_size=options.limits.request_bytes)
    app[OPTIONS], app[GUARD], app[REGISTRY], app[METRICS] = options, guard, registry, metrics
    if database:
        app[DATABASE] = database
    for module in (monitoring, rooms_api, records_api, workshop_api, websocket, pages):
        app.add_routes(module.routes)
    app[WORKBENCH] = workbench = Workbench(options.limits)
    app.on_cleanup.append(lambda _: asyncio.to_thread(workbench.close))
    pages.add_files(app)
    app.on_response_prepare.append(_add_headers)
    return app


@web.middleware
async def _gatekeeper(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        request[VISITOR] = request.app[GUARD].admit(request)
        if not _origin_allowed(request):
            raise Refused(ErrorCode.BAD_ORIGIN, "Pages from that site may not use this server.")
        if request.method == "OPTIONS":
            return web.Response(
                status=204, headers={"Access-Control-Allow-Headers": "Content-Type"}
            )
        return await handler(request)
    except Refused as refused:
        request.app[METRICS].refused(refused.code)
        return json_response(Problem(refused.code, str(refused)), refused.code.status)
    except web.HTTPClientError as error:
        code = error.reason.lower().replace(" ", "_")
        return json_response(Problem(code, f"{error.reason.capitalize()}."), error.status)


def _origin_allowed(request: web.Request) -> bool:
    """Browsers name the page behind a request. Other clients send no Origin."""
    origin = request.headers.get("Origin")
    if origin is None or _is_listed(request, origin):
        return True
    host = request.host
    if request.app[GUARD].is_proxy(request.remote or ""):
        host = request.headers.get("X-Forwarded-Host", host)
    return origin.lower() in (f"http://{host.lower()}", f"https://{host.lower()}")


def _is_listed(request: web.Request, origin: str) -> bool:
    listed = request.app[OPTIONS].allowed_origins
    return any(origin.lower() == allowed.lower().rstrip("/") for allowed in listed)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["X-Content-Type-Options"] = "nosniff"
    origin = request.headers.get("Origin")
    if origin and _is_listed(request, origin):
        response.headers.update({"Access-Control-Allow-Origin": origin, "Vary": "Origin"})
