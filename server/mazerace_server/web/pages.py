"""The browser client: one page, served at the root and at every invite, and its files."""

from functools import cache
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

from mazerace_server.refused import Refused
from mazerace_server.web.context import REGISTRY, VISITOR

routes = web.RouteTableDef()

_STATIC = files("mazerace_server") / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    # The page's address is the room's code.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    return _page(root="./")


@routes.get("/rooms/{code}")
async def invite(request: web.Request) -> web.Response:
    try:
        request.app[REGISTRY].find(request.match_info["code"], request[VISITOR])
    except Refused as refused:
        # The page asks the API, and shows the reason.
        return _page(root="../", status=refused.code.status)
    return _page(root="../")


@routes.get("/static/{name}")
async def static(request: web.Request) -> web.Response:
    name = request.match_info["name"]
    content_type = _TYPES.get(PurePath(name).suffix)
    if name not in _files() or content_type is None:
        raise web.HTTPNotFound
    return web.Response(text=_files()[name], content_type=content_type, headers=_HEADERS)


def _page(root: str, status: int = 200) -> web.Response:
    """Links are relative, so the page works under whatever path a proxy gives it."""
    html = _files()["index.html"].replace("{root}", root)
    return web.Response(text=html, status=status, content_type="text/html", headers=_HEADERS)


@cache
def _files() -> dict[str, str]:
    return {file.name: file.read_text("utf-8") for file in _STATIC.iterdir() if file.is_file()}
