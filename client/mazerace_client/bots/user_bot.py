"""A bot that somebody wrote. It runs in a process of its own, so that it can hang or crash alone.

That is no sandbox: a bot can do whatever its user can.
"""

import contextlib
import os
import pickle
import re
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from time import monotonic
from typing import Any, Self

from mazerace.bots.brain import Forfeit, SealedView
from mazerace.grid import Direction
from mazerace.names import printable, shortened
from mazerace_client.core.errors import BadInput

THINKING_SECONDS = 2.0
LOADING_SECONDS = 20.0
MOST_BUMPS = 200
"""A bot that steps into a wall this many times in a row loses the race."""

_WATCH_SECONDS = 0.1


class Hung(Forfeit):
    """The bot took too long to answer."""


class UserBot:
    """A context manager. Entering it raises BadInput for a file that doesn't load."""

    def __init__(self, file: Path) -> None:
        self.name = shortened(printable(file.stem))
        self._file = file
        self._process: subprocess.Popen[bytes] | None = None
        self._choose_line = 1
        self._deadline: float | None = None
        self._was_stopped = False
        self._asking = threading.Lock()
        self._closed = threading.Event()

    def __enter__(self) -> Self:
        if not self._file.is_file():
            raise BadInput(f"There is no bot file {self._file}.")
        self._folder = tempfile.TemporaryDirectory()
        self._dump = Path(self._folder.name, "dump")
        threading.Thread(target=self._watch, daemon=True).start()
        try:
            self._start()
        except BaseException as error:
            self.__exit__()
            raise BadInput(str(error)) if isinstance(error, Forfeit) else error from None
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        if process := self._process:
            process.kill()
        with self._asking:
            self._stop()
        self._folder.cleanup()

    def driver(self, pace: float, seed: int) -> "_Driver":
        return _Driver(self, pace, seed)

    def ask(self, name: str, *arguments: object) -> Any:
        with self._asking:
            if self._process is None:
                self._start()
            return self._exchange(name, arguments, THINKING_SECONDS)

    def fault_message(self, words: str, line: int | None = None) -> str:
        return printable(f"{self._file}, line {line or self._choose_line}: {words}.")

    def _start(self) -> None:
        self._dump.write_bytes(b"")
        module = ["-u", "-B", "-P", "-m", "mazerace_client.bots.bot_process"]
        self._process = subprocess.Popen(
            [sys.executable, *module, self._file.absolute(), self._dump],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # So that a set of strings has the same order every time.
            env=os.environ | {"PYTHONHASHSEED": "0"},
        )
        self._choose_line = self._exchange("load", (), LOADING_SECONDS)

    def _exchange(self, name: str, arguments: tuple[object, ...], seconds: float) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        self._deadline, self._was_stopped = monotonic() + seconds, False
        try:
            pickle.dump((name, arguments), self._process.stdin)
            self._process.stdin.flush()
            fault, result = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._stop()
            line = self._last_line()
            if self._was_stopped:
                raise Hung(self.fault_message(f"took over {seconds:g} s", line)) from None
            raise Forfeit(self.fault_message("crashed", line)) from None
        finally:
            self._deadline = None
        if fault:
            raise Forfeit(self.fault_message(fault[1], fault[0]))
        return result

    def _watch(self) -> None:
        """Terminate an overdue process, which dumps its stack. Kill it a second later."""
        while not self._closed.wait(_WATCH_SECONDS):
            deadline, process = self._deadline, self._process
            if deadline and process and monotonic() > deadline:
                self._was_stopped = True
                (process.terminate if monotonic() < deadline + 1 else process.kill)()

    def _last_line(self) -> int | None:
        # The dump escapes letters outside ASCII.
        name = re.escape(self._file.name.encode("ascii", "backslashreplace").decode())
        found = re.search(rf'[/\\]{name}", line (\d+)', self._dump.read_text(errors="replace"))
        return int(found[1]) if found else None

    def _stop(self) -> None:
        if process := self._process:
            self._process = None
            with contextlib.suppress(OSError), process:
                process.kill()


class _Driver:
    """A new instance of the user's class, stepping at the full pace."""

    def __init__(self, bot: UserBot, pace: float, seed: int) -> None:
        self._bot, self._step_seconds = bot, 1 / pace
        self._seed: int | None = seed
        self._bumps = 0

    def plan(self, view: SealedView) -> tuple[Direction, float]:
        if self._seed is not None:
            self._bot.ask("begin", self._seed)
            self._seed = None
        if sliding := view.state.heading:
            return sliding, self._step_seconds
        way = Direction(self._bot.ask("choose", view))
        self._bumps = 0 if way in view.ways(view.state) else self._bumps + 1
        if self._bumps >= MOST_BUMPS:
            raise Forfeit(self._bot.fault_message(f"walked into a wall {MOST_BUMPS} times running"))
        return way, self._step_seconds
