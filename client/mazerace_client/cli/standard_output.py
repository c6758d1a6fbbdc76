"""Turning a failure of standard output, such as a full disk, into an error that names it."""

import io
import os
import sys
from typing import TYPE_CHECKING

from mazerace_client.core.errors import BadInput

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class ReaderGone(Exception):
    """Whoever was reading the output, such as `head`, has seen enough."""


class _Output(io.FileIO):
    """It never raises OSError, which code that also uses sockets would take for its own."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            discard_output(self.fileno())
            if isinstance(error, BrokenPipeError):
                raise ReaderGone from None
            raise BadInput(f"Can't write the output: {str(error.strerror).lower()}.") from None


def report_output_failures() -> None:
    """Replace `sys.stdout`, unless it is a terminal, so that a failed write raises at once."""
    if sys.stdout is None:
        # Standard output was closed. A read-only descriptor makes writes fail in the same way.
        descriptor, encoding = os.open(os.devnull, os.O_RDONLY), None
    elif sys.stdout.isatty():
        return
    else:
        descriptor, encoding = sys.stdout.fileno(), sys.stdout.encoding
    buffer = io.BufferedWriter(_Output(descriptor, "w", closefd=False))
    sys.stdout = io.TextIOWrapper(buffer, encoding, line_buffering=True)


def discard_output(descriptor: int) -> None:
    """Without this, Python would try the unwritten bytes again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
