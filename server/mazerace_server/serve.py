"""Starting and stopping a server."""

import asyncio
import contextlib
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from mazerace_server.cluster.cluster import Cluster
from mazerace_server.cluster.lease import Lease
from mazerace_server.listening import listen, own_address, url_of
from mazerace_server.maze_maker import MazeMaker
from mazerace_server.metrics import Metrics
from mazerace_server.options import CannotServe, Options
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.database import Database
from mazerace_server.records.lane import Lane
from mazerace_server.records.recorder import Recorder
from mazerace_server.web.app import make_app
from mazerace_server.web.guard import Guard
from mazerace_server.web.live_room import Staff
from mazerace_server.web.registry import Registry

log = logging.getLogger(__name__)

_READERS = 4
_EXIT_SECONDS = 12


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Our own faults are, without the client's address. A client's malformed HTTP is not."""
    if record.exc_info:
        record.msg, record.args = "a request failed", ()
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


_HTTP_LOG = logging.getLogger("mazerace_server.http")
_HTTP_LOG.addFilter(_is_worth_logging)


@dataclass(frozen=True)
class Server:
    registry: Registry
    guard: Guard
    port: int
    database: Database | None


@contextlib.asynccontextmanager
async def serving(options: Options) -> AsyncIterator[Server]:
    """Serve on the running loop. Leaving drains the rooms first. Raises CannotServe."""
    async with contextlib.AsyncExitStack() as stack:
        metrics, limits = Metrics(), options.limits
        database, writer, reader, cluster = _open_records(options, metrics, stack)
        server = cluster.lease.us.id if cluster else None
        guard = Guard(options, metrics, server)
        mazes = stack.enter_context(contextlib.closing(MazeMaker()))
        recorder = Recorder(writer, metrics, server)
        staff = Staff(mazes, recorder, cluster.keeper if cluster else None, metrics, limits)
        registry = Registry(options, guard, staff, cluster)
        runner = web.AppRunner(
            make_app(options, guard, registry, metrics, reader, cluster),
            access_log=None,
            logger=_HTTP_LOG,
            keepalive_timeout=limits.request_seconds,
            shutdown_timeout=1,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        assert runner.server is not None
        listener = await listen(guard.gate(runner.server), options.host, options.port)
        stack.callback(listener.close)
        port = listener.sockets[0].getsockname()[1]
        if cluster:
            with _as_cannot_serve():
                await stack.enter_async_context(cluster.joined(own_address(options, port)))
        await listener.start_serving()
        # Before cleanup, which would stop the racers' messages from being read.
        stack.push_async_callback(registry.drain, options.drain_seconds)
        yield Server(registry, guard, port, database)


def serve_until_stopped(options: Options) -> None:
    """Serve until SIGTERM or Ctrl+C. A second signal ends the running races at once."""

    async def serve() -> None:
        stopping = asyncio.Event()
        async with serving(options) as server:

            def stop() -> None:
                _exit_within(_EXIT_SECONDS + (0 if stopping.is_set() else options.drain_seconds))
                if stopping.is_set():
                    server.registry.shut_down(0)
                stopping.set()

            loop = asyncio.get_running_loop()
            for number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
            log.info("serving on %s", url_of(options.host, server.port))
            if server.database:
                threading.Thread(target=_check, args=[server.database], daemon=True).start()
            await stopping.wait()
        log.info("stopped")

    _tune_process()
    with asyncio.Runner(loop_factory=_new_loop) as runner:
        runner.run(serve())


@contextlib.contextmanager
def serving_in_thread(options: Options) -> Iterator[int]:
    """Serve beside the caller's own work, and yield the port. Raises CannotServe."""
    started: Future[int] = Future()
    stop: Future[None] = Future()

    async def serve() -> None:
        async with serving(options) as server:
            started.set_result(server.port)
            await asyncio.wrap_future(stop)

    with ThreadPoolExecutor(1, "server") as thread:
        ended = thread.submit(lambda: asyncio.run(serve()))
        either: list[Future[Any]] = [started, ended]
        wait(either, return_when=FIRST_COMPLETED)
        if ended.done():
            ended.result()
        try:
            yield started.result()
        finally:
            stop.set_result(None)


def _exit_within(seconds: float) -> None:
    """A database that has frozen holds its threads for ever, and Python would wait for them."""
    backstop = threading.Timer(seconds, os._exit, [1])
    backstop.daemon = True
    backstop.start()


def _tune_process() -> None:
    # Each time the loop waits for a thread that is making a maze, it waits this long.
    sys.setswitchinterval(0.0005)
    # Every waiting socket holds a young future, so at the usual threshold the collector
    # runs all the time, and finds nothing.
    gc.freeze()
    gc.set_threshold(50_000)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def _open_records(
    options: Options, metrics: Metrics, stack: contextlib.AsyncExitStack
) -> tuple[Database, Lane, Lane, Cluster | None] | tuple[None, None, None, None]:
    """The database, a lane for writing, one for reading, and the rooms that are stored."""
    if options.database is None:
        return None, None, None, None
    with _as_cannot_serve():
        database = stack.enter_context(contextlib.closing(Database(options.database)))
    writer, reader, renewer = (
        stack.enter_context(
            contextlib.closing(Lane(database, options.limits.save_seconds, threads))
        )
        for threads in (1, _READERS, 1)
    )
    if not options.stores_rooms:
        return database, writer, reader, None
    lease = Lease(renewer, options.limits, metrics)
    return database, writer, reader, Cluster(lease, writer, reader, metrics)


def _check(database: Database) -> None:
    try:
        database.check()
    except RecordsError as error:
        log.error("%s Restore it from a backup.", error)


@contextlib.contextmanager
def _as_cannot_serve() -> Iterator[None]:
    try:
        yield
    except RecordsError as error:
        raise CannotServe(str(error)) from error
