"""Work on the database from the event loop: on threads, and never awaited for long."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import sqlalchemy as sa

from mazerace_server.records.backend import RecordsError
from mazerace_server.records.database import Database

T = TypeVar("T")
Query = Callable[[sa.Connection], T]

_TOO_SLOW = "The database did not answer in time."


class DatabaseWorker:
    """With one thread, work is done in the order asked. Awaiting it may raise RecordsError."""

    def __init__(self, database: Database, seconds: float, threads: int = 1) -> None:
        self._database = database
        self._seconds = seconds
        self._threads = ThreadPoolExecutor(threads, "records")

    async def read(self, work: Query[T]) -> T:
        def job(_: threading.Lock) -> T:
            with self._database.reading() as connection:
                return work(connection)

        return await self._run(job)

    async def write(self, work: Query[T]) -> T:
        """A write that was given up on is rolled back, unless it hung in the very commit."""

        def job(decision: threading.Lock) -> T:
            with self._database.writing() as connection:
                answer = work(connection)
                if not decision.acquire(blocking=False):
                    raise RecordsError(_TOO_SLOW)
                return answer

        return await self._run(job)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)

    async def _run(self, job: Callable[[threading.Lock], T]) -> T:
        # The thread takes this lock to commit, and we take it to give up, so only one can happen.
        decision = threading.Lock()
        done = asyncio.wrap_future(self._threads.submit(job, decision))
        try:
            await asyncio.wait([done], timeout=self._seconds)
            if not decision.acquire(blocking=False):
                await asyncio.wait([done], timeout=self._seconds)
            if not done.done():
                raise RecordsError(_TOO_SLOW)
            return done.result()
        finally:
            done.cancel()
