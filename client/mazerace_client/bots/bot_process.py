"""The process that a user's bot lives in. It is given the bot's file and one for stack dumps.

Each request on its standard input is answered with a pair: (fault, None) or (None, result).
"""

import faulthandler
import importlib.util
import os
import pickle
import random
import reprlib
import signal
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import Any

import numpy as np

from mazerace.bots.brain import SealedView
from mazerace.grid import Direction

_WAYS = {way.value for way in Direction}


class _InvalidBot(Exception):
    """The bot's file doesn't provide or return what a bot must."""


class _Handler:
    def __init__(self, file: str) -> None:
        self._file = file
        self._choose_line = 1
        self._bot_class: Callable[[], Any] = object
        self._bot: Any = None

    def load(self) -> int:
        """Returns the line where `choose` is defined."""
        sys.path.insert(0, str(Path(self._file).parent))
        spec = importlib.util.spec_from_loader("__bot__", SourceFileLoader("__bot__", self._file))
        assert spec and spec.loader
        sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        if not callable(choose := getattr(getattr(module, "Bot", None), "choose", None)):
            raise _InvalidBot("needs a class Bot with a method choose(self, view)")
        self._bot_class = module.Bot
        if (code := getattr(choose, "__code__", None)) and code.co_filename == self._file:
            self._choose_line = code.co_firstlineno
        return self._choose_line

    def begin(self, seed: int) -> None:
        random.seed(seed)
        np.random.seed(seed)
        self._bot = self._bot_class()

    def choose(self, view: SealedView) -> str:
        way = self._bot.choose(view)
        if not (isinstance(way, str) and way in _WAYS):
            raise _InvalidBot(f'returned {reprlib.repr(way)}, not "up", "down", "left" or "right"')
        return Direction(way).value

    def fault(self, error: BaseException) -> tuple[int, str]:
        """The last line of the bot's file that was running, and what went wrong."""
        if isinstance(error, SyntaxError) and error.filename == self._file:
            return error.lineno or 1, f"has a syntax error: {error.msg}"
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self._file]
        words = str(error) if isinstance(error, _InvalidBot) else f"raised {error!r}"
        return (lines[-1] if lines else None) or self._choose_line, words[:200]


def main(file: str, dump: str) -> None:
    # The pipes become ours alone: the bot's print goes to standard error, and its input is empty.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for our parent, which then ends us
    faulthandler.enable(dump_file := os.open(dump, os.O_WRONLY))
    if sys.platform != "win32":
        faulthandler.register(signal.SIGTERM, dump_file, chain=True)
    handler = _Handler(file)
    while requests.peek(1):
        name, arguments = pickle.load(requests)
        try:
            pickle.dump((None, getattr(handler, name)(*arguments)), answers)
        except BaseException as error:
            pickle.dump((handler.fault(error), None), answers)
        answers.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
