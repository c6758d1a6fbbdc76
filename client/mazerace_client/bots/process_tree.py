"""A bot's process and all that it has started: what they use, and ending them."""

import contextlib
import os
import signal
import sys
from typing import NamedTuple

import psutil


class Usage(NamedTuple):
    seconds: float
    """Of processor time, since the last measurement."""
    is_asleep: bool
    """They neither ran nor waited for a turn on a core."""
    memory: int
    processes: int


class ProcessTree:
    def __init__(self, pid: int) -> None:
        """The process must lead a session of its own."""
        self._root = psutil.Process(pid)
        self._seconds = 0.0

    def measure(self) -> Usage:
        members, seconds, memory = self._members(), 0.0, 0
        for process in members:
            with contextlib.suppress(psutil.Error):
                times = process.cpu_times()
                seconds += times.user + times.system + times.children_user + times.children_system
                memory += process.memory_info().rss
        gained, self._seconds = max(0, seconds - self._seconds), seconds
        is_asleep = not gained and not any(map(_wants_to_run, members))
        return Usage(gained, is_asleep, memory, len(members))

    def kill(self) -> None:
        for process in self._members()[1:]:
            with contextlib.suppress(psutil.Error):
                process.kill()
        with contextlib.suppress(psutil.Error, OSError):
            if sys.platform == "win32":
                self._root.kill()
            else:
                # The group also holds processes whose parent has died.
                os.killpg(self._root.pid, signal.SIGKILL)

    def _members(self) -> list[psutil.Process]:
        try:
            return [self._root, *self._root.children(recursive=True)]
        except psutil.Error:
            return []


def _wants_to_run(process: psutil.Process) -> bool:
    """Only Linux says whether a thread is waiting for a core or for the disk."""
    if not psutil.LINUX:
        return False
    try:
        states = (psutil.Process(thread.id).status() for thread in process.threads())
        return any(it in ("running", "disk-sleep") for it in states)
    except psutil.Error:
        return False
