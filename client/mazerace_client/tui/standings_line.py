"""Live standings on one line."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text

from mazerace.words import counted, seconds
from mazerace_client.tui.palette import BOLD, FAINT, GOOD, PLAIN, cell, swatch


class Entry(NamedTuple):
    token: Segment
    name: str
    time_ms: int | None = None
    bot: bool = False
    is_you: bool = False
    steps: int | None = None
    """Shown to a watcher who can't see the race."""
    steps_left: int | None = None
    """None in fog."""


def standings_line(entries: Sequence[Entry], width: int, *, ranked: bool = True) -> Text:
    """The leaders that fit, and always you. Without `ranked`, only finishers get a place."""
    for longest_name in (16, 10, 6):
        parts = [_part(place, it, longest_name, ranked) for place, it in enumerate(entries, 1)]
        if sum(part.cell_len for part in parts) <= width:
            break
    space = width - sum(part.cell_len for part, it in zip(parts, entries, strict=True) if it.is_you)
    line = Text()
    for part, entry in zip(parts, entries, strict=True):
        space -= 0 if entry.is_you else part.cell_len
        if entry.is_you or space >= 0:
            line += part
    return line


def _part(place: int, entry: Entry, longest_name: int, ranked: bool) -> Text:
    style = BOLD if entry.is_you else PLAIN
    name = cell(entry.name, min(longest_name, cell_len(entry.name)), style)
    return Text.assemble(
        (f" {place} " if ranked or entry.time_ms else " ", FAINT),
        swatch(entry.token),
        " ",
        name,
        (" bot" if entry.bot else "", FAINT),
        (f" {seconds(entry.time_ms)}" if entry.time_ms else "", GOOD),
        (f" {counted(entry.steps, 'step')}" if entry.steps and not entry.time_ms else "", FAINT),
        " ",
    )
