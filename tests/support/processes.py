"""The installed command, as a server or in a pseudo-terminal."""

import contextlib
import os
import re
import select
import subprocess
import sys
import time

import pyte
import pytest

COMMAND = [sys.executable, "-m", "mazerace_client"]
KEYS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


@contextlib.contextmanager
def server_process(*arguments, port=0, **environment):
    """Yields the process, with its `port`."""
    command = [*COMMAND, "serve", "--port", str(port), *map(str, arguments)]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            process.port = int(re.search(r"serving on .*:(\d+)", process.stderr.readline())[1])
            yield process
        finally:
            process.kill()


class Terminal:
    def __init__(self, *arguments, size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self.output = b""
        self.arrivals = []
        """Each piece of the output, after the time when it came."""
        self._stream = pyte.ByteStream(self.screen)
        self._shown = 0
        self._keyboard, self._tty = os.openpty()
        self._set_size(*size)
        self._modes_before = self._modes()
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "COLORTERM")
        }
        self.process = subprocess.Popen(
            [*COMMAND, *arguments],
            stdin=self._tty,
            stdout=self._tty,
            stderr=self._tty,
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keyboard)
        os.close(self._tty)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def is_restored(self):
        left_alternate_screen = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(
            b"\x1b[?1049h"
        )
        return (
            left_alternate_screen
            and not self.screen.cursor.hidden
            and self._modes() == self._modes_before
        )

    def type(self, *keys):
        # In one write: a pause between two could look like the start of key repeat.
        os.write(self._keyboard, "".join(KEYS.get(key, key) for key in keys).encode())

    def read(self, seconds):
        self.record(seconds)
        self._stream.feed(self.output[self._shown :])
        self._shown = len(self.output)

    def record(self, seconds):
        """Leaves the screen as it is: emulating it is slow, and would make the output seem late."""
        until = time.monotonic() + seconds
        while select.select([self._keyboard], [], [], max(0, until - time.monotonic()))[0]:
            data = os.read(self._keyboard, 65536)
            self.arrivals.append((time.monotonic(), data))
            self.output += data

    def wait_for(self, wanted):
        until = time.monotonic() + 30
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert time.monotonic() < until, f"{wanted!r} never came:\n{self.text}"
            self.read(0.03)

    def exit_status(self):
        self.wait_for(lambda: self.process.poll() is not None)
        self.read(0.05)
        return self.process.returncode

    def _set_size(self, columns, lines):
        import termios

        termios.tcsetwinsize(self._tty, (lines, columns))

    def _modes(self):
        import termios

        return termios.tcgetattr(self._tty)
