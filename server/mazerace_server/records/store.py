"""The threads and queues through which a server reads and writes its database."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from mazerace_server.metrics import Metrics
from mazerace_server.options import Limits
from mazerace_server.records.daily_try_store import DailyTryStore
from mazerace_server.records.database import Database
from mazerace_server.records.result_queue import ResultQueue
from mazerace_server.records.waiting_files import WaitingFiles
from mazerace_server.records.worker import DatabaseWorker

_READING_THREADS = 4


@dataclass(frozen=True)
class Records:
    reader: DatabaseWorker
    writer: DatabaseWorker
    results: ResultQueue
    daily_tries: DailyTryStore


@contextlib.contextmanager
def open_records(
    database: Database, files: WaitingFiles, server: str | None, limits: Limits, metrics: Metrics
) -> Iterator[Records]:
    """`server` is the id of our lease, if we have one."""
    seconds = limits.save_seconds
    with (
        contextlib.closing(DatabaseWorker(database, seconds, _READING_THREADS)) as reader,
        contextlib.closing(DatabaseWorker(database, seconds)) as writer,
    ):
        results = ResultQueue(writer, files, limits.races_waiting, metrics)
        yield Records(reader, writer, results, DailyTryStore(writer, server))
