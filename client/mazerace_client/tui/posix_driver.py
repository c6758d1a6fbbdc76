"""Textual's driver for POSIX terminals, made to survive stray bytes and to notice a hang-up."""

import codecs
import contextlib
import io
import os
import select
import sys
from typing import TextIO, cast

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

_POLL_SECONDS = 0.1


class TerminalClosed(Message):
    pass


class _Output(io.TextIOBase):
    """An error would end Textual's writing thread, and the app would then block on its queue."""

    def write(self, text: str) -> int:
        with contextlib.suppress(OSError):
            self._terminal.write(text)
        return len(text)

    def flush(self) -> None:
        with contextlib.suppress(OSError):
            self._terminal.flush()

    @property
    def _terminal(self) -> TextIO:
        return cast(TextIO, sys.__stderr__)


class PosixDriver(LinuxDriver):
    def start_application_mode(self) -> None:
        self._file = cast(io.TextIOWrapper, _Output())
        super().start_application_mode()  # type: ignore[no-untyped-call]

    def run_input_thread(self) -> None:
        """Textual's own stops at a byte that isn't UTF-8, and spins once the terminal is closed."""
        parser, decoder = XTermParser(), codecs.getincrementaldecoder("utf-8")("ignore")
        while not self.exit_event.is_set():
            if select.select([self.fileno], [], [], _POLL_SECONDS)[0]:
                if not (data := self._read()):
                    self.send_message(TerminalClosed())
                    return
                if text := decoder.decode(data):  # To the parser, no text means the end.
                    for event in parser.feed(text):
                        self.process_message(event)
            for event in parser.tick():
                self.process_message(event)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""
