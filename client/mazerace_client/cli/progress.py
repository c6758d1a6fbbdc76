"""Showing how far a long job has come."""

import contextlib
import sys
from collections.abc import Iterator

from mazerace.grid import Progress


@contextlib.contextmanager
def progress_bar(doing: str, is_long: bool = True) -> Iterator[Progress]:
    """A bar on a terminal. It pulses until the job reports how far it has come."""
    if not (is_long and sys.stderr.isatty()):
        yield lambda share_done: None
        return
    from rich.console import Console
    from rich.progress import Progress as Bar

    with Bar(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda share_done: bar.update(task, total=1, completed=share_done)
