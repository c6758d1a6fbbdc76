"""Handing jobs to the workbench's process, which is started when it is first needed.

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


class Workbench:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._lane = ThreadPoolExecutor(1, "workbench")
        self._waiting = 0
        self._process: subprocess.Popen[bytes] | None = None

    async def do(self, job: str, body: bytes, options: dict[str, str]) -> bytes:
        """Raises Refused."""
        if self._waiting >= self._limits.jobs_waiting:
            raise Refused(ErrorCode.SERVER_FULL, "The workshop is busy: try again in a moment.")
        self._waiting += 1
        try:
            answer = await asyncio.wrap_future(self._lane.submit(self._ask, (job, body, options)))
        finally:
            self._waiting -= 1
        if isinstance(answer, str):
            raise Refused(ErrorCode.BAD_MAZE, answer)
        return answer

    def close(self) -> None:
        self._lane.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            process.kill()
        self._lane.shutdown()
        self._stop()

    def _ask(self, job: object) -> bytes | str:
        process = self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-m", "mazerace_server.workbench"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
        assert process.stdin and process.stdout
        deadline = threading.Timer(self._limits.job_seconds, process.kill)
        deadline.start()
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            answer: bytes | str = pickle.load(process.stdout)
            return answer
        except (OSError, EOFError, pickle.UnpicklingError):
            log.warning("a job in the workshop failed, or took too long")
            self._stop()
            return "The server gave up on that: it takes too much time or memory."
        finally:
            deadline.cancel()

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            with contextlib.suppress(OSError), process:
                process.kill()
