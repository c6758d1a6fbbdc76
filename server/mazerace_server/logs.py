"""The log of `mazerace serve`, written by a thread so that a slow reader stalls no race."""

import contextlib
import logging
import os
import queue
import threading
from collections.abc import Iterator

_STANDARD_ERROR = 2
_LINES_KEPT_WAITING = 10_000
_FINISH_SECONDS = 2


class _Handler(logging.Handler):
    """Unlike the library's QueueListener, this can be left blocked when the process ends."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[str | None] = queue.Queue(_LINES_KEPT_WAITING)
        self._dropped = 0
        self._writer = threading.Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        gap = f"({self._dropped} lines were dropped: the log was not being read)\n"
        try:
            self._lines.put_nowait(f"{gap if self._dropped else ''}{self.format(record)}\n")
            self._dropped = 0
        except queue.Full:
            self._dropped += 1

    def finish(self) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put(None, timeout=_FINISH_SECONDS)
            self._writer.join(_FINISH_SECONDS)

    def _write(self) -> None:
        # Not through sys.stderr, whose lock the interpreter needs in order to exit.
        for line in iter(self._lines.get, None):
            data = line.encode(errors="backslashreplace")
            with contextlib.suppress(OSError):
                while data:
                    data = data[os.write(_STANDARD_ERROR, data) :]


@contextlib.contextmanager
def logging_to_standard_error(level: int) -> Iterator[None]:
    handler = _Handler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.getLogger("mazerace_server").setLevel(level)
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        handler.finish()
