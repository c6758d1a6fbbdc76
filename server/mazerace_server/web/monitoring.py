"""HTTP routes for whoever runs the server: health and metrics."""

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from mazerace_server.web.context import BACKGROUND, METRICS, REGISTRY, json_response

routes = web.RouteTableDef()


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    if request.app[REGISTRY].draining:
        return json_response(request, {"status": "shutting_down"}, 503)
    if failing := request.app[BACKGROUND].failing():
        return json_response(request, {"status": "failing", "tasks": failing}, 503)
    return json_response(request, {"status": "ok"})


@routes.get("/metrics")
async def metrics(request: web.Request) -> web.Response:
    page = request.app[METRICS].page()
    return web.Response(body=page, headers={"Content-Type": CONTENT_TYPE_LATEST})
