"""What every handler needs: the hub, the visitor, and a way to answer in JSON."""

from aiohttp import web

from mazerace.wire.codec import encode
from mazerace_server.web.guard import Visitor
from mazerace_server.web.hub import Hub

HUB = web.AppKey("hub", Hub)
VISITOR = web.RequestKey("visitor", Visitor)


def json_response(body: object, status: int = 200) -> web.Response:
    return web.Response(body=encode(body), status=status, content_type="application/json")
