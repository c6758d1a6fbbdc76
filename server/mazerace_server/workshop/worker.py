"""Handing jobs to the workshop's process, which is started when it is first needed.

A thread would share the interpreter's lock with the races, and could not be stopped.
"""

import asyncio
import contextlib
import logging
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from mazerace.wire.codes import ErrorCode
from mazerace_server.options import Limits
from mazerace_server.refused import Refused

log = logging.getLogger(__name__)

_WALL_CLOCK_SECONDS = 600
"""A job is limited by its processor time. This ends one that is stuck without using any."""


class WorkshopWorker:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._thread = ThreadPoolExecutor(1, "workshop")
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0
        self._process: subprocess.Popen[bytes] | None = None

    async def do(self, job: str, body: bytes, options: dict[str, str]) -> bytes:
        """Raises Refused. Cancelling this drops the job, or ends it if it has begun."""
        if self._waiting >= self._limits.jobs_waiting:
            raise Refused(ErrorCode.SERVER_FULL, "The workshop is busy: try again in a moment.")
        self._waiting += 1
        try:
            async with self._one_at_a_time, asyncio.timeout(_WALL_CLOCK_SECONDS):
                answer = await self._run((job, body, options, self._limits.job_seconds))
        except TimeoutError:
            log.warning("a job in the workshop got too little of the processor to finish")
            raise Refused(ErrorCode.SERVER_FULL, "The server is too busy for that now.") from None
        finally:
            self._waiting -= 1
        if isinstance(answer, str):
            raise Refused(ErrorCode.BAD_MAZE, answer)
        return answer

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._kill()
        self._thread.shutdown()
        self._stop()

    async def _run(self, job: object) -> bytes | str:
        abandoned = threading.Event()
        try:
            return await asyncio.wrap_future(self._thread.submit(self._ask, job, abandoned))
        except asyncio.CancelledError:
            abandoned.set()
            self._kill()
            # The job may have just ended, and the next one must not be given a dead process.
            with contextlib.suppress(RuntimeError):  # raised once `close` has been called
                self._thread.submit(self._stop)
            raise

    def _ask(self, job: object, abandoned: threading.Event) -> bytes | str:
        process = self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-m", "mazerace_server.workshop"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        assert process.stdin and process.stdout
        if abandoned.is_set():  # It was cancelled before there was a process to kill.
            return b""
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            answer: bytes | str = pickle.load(process.stdout)
            return answer
        except (OSError, EOFError, pickle.UnpicklingError):
            if not abandoned.is_set():
                log.warning("a job in the workshop failed, or took too long")
            self._stop()
            return "The server gave up on that: it takes too much time or memory."

    def _kill(self) -> None:
        if process := self._process:
            process.kill()

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            with contextlib.suppress(OSError), process:
                process.kill()
