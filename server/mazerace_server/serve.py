"""Starting and stopping a server."""

import asyncio
import contextlib
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from mazerace_server.listening import listen
from mazerace_server.maze_maker import MazeMaker
from mazerace_server.metrics import Metrics
from mazerace_server.options import CannotServe, Options
from mazerace_server.records.database import Database, RecordsError
from mazerace_server.records.recorder import Recorder
from mazerace_server.web.app import make_app
from mazerace_server.web.guard import Guard
from mazerace_server.web.registry import Registry

log = logging.getLogger(__name__)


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


@contextlib.asynccontextmanager
async def serving(options: Options) -> AsyncIterator[Server]:
    """Serve on the running loop. Leaving drains the rooms first. Raises CannotServe."""
    async with contextlib.AsyncExitStack() as stack:
        database = _open_database(options)
        if database:
            stack.callback(database.close)
        metrics = Metrics()
        guard = Guard(options, metrics)
        mazes = stack.enter_context(contextlib.closing(MazeMaker()))
        recorder = Recorder(database, options.limits.save_seconds)
        stack.callback(recorder.close)
        registry = Registry(options, guard, mazes, recorder, metrics)
        runner = web.AppRunner(
            make_app(options, guard, registry, metrics, database),
            access_log=None,
            logger=_HTTP_LOG,
            keepalive_timeout=options.limits.request_seconds,
            shutdown_timeout=1,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        assert runner.server is not None
        listener = await listen(guard.gate(runner.server), options.host, options.port)
        stack.callback(listener.close)
        # Before cleanup, which would stop the racers' messages from being read.
        stack.push_async_callback(registry.drain, options.drain_seconds)
        yield Server(registry, guard, listener.sockets[0].getsockname()[1])


def serve_until_stopped(options: Options) -> None:
    """Serve until SIGTERM or Ctrl+C. A second signal ends the running races at once."""

    async def serve() -> None:
        stopping = asyncio.Event()
        async with serving(options) as server:

            def stop() -> None:
                if stopping.is_set():
                    server.registry.shut_down(0)
                stopping.set()

            loop = asyncio.get_running_loop()
            for number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
            host = f"[{options.host}]" if ":" in options.host else options.host
            log.info("serving on http://%s:%d", host, server.port)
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


def _open_database(options: Options) -> Database | None:
    try:
        return Database(options.database) if options.database else None
    except RecordsError as error:
        raise CannotServe(str(error)) from error
