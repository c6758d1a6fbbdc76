"""What handlers can ask their application and request for, and how they answer."""

from aiohttp import web

from mazerace.wire.codec import encode
from mazerace_server.background import BackgroundTasks
from mazerace_server.metrics import Metrics
from mazerace_server.options import Options
from mazerace_server.records.store import Records
from mazerace_server.web.address_limiter import AddressLimiter, AddressUsage
from mazerace_server.web.directory import Directory
from mazerace_server.web.matchmaker import Matchmaker
from mazerace_server.web.registry import Registry
from mazerace_server.web.ruling_feed import RulingFeed
from mazerace_server.web.sharing_worker import SharingWorker
from mazerace_server.workshop.worker import WorkshopWorker

OPTIONS = web.AppKey("options", Options)
METRICS = web.AppKey("metrics", Metrics)
LIMITER = web.AppKey("limiter", AddressLimiter)
REGISTRY = web.AppKey("registry", Registry)
WORKSHOP = web.AppKey("workshop", WorkshopWorker)
SHARING_WORKER = web.AppKey("sharing_worker", SharingWorker)
DIRECTORY = web.AppKey("directory", Directory)
MATCHMAKER = web.AppKey("matchmaker", Matchmaker)
RULINGS = web.AppKey("rulings", RulingFeed)
BACKGROUND = web.AppKey("background", BackgroundTasks)
RECORDS = web.AppKey("records", Records)
"""Absent on a server that keeps no records."""
USAGE = web.RequestKey("usage", AddressUsage)


def json_response(request: web.Request, body: object, status: int = 200) -> web.Response:
    data = encode(request.app[RULINGS].mask.apply(body))
    return web.Response(body=data, status=status, content_type="application/json")
