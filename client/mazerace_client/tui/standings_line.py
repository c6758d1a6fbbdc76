"""Live standings on one line."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text

from mazerace.words import counted, seconds
from mazerace_client.tui.palette import BOLD, FAINT, GOOD, PLAIN, cell, swatch
from mazerace_client.tui.team_looks import team_mark


class Entry(NamedTuple):
    token: Segment
    name: str
    time_ms: int | None = None
    bot: bool = False
    is_you: bool = False
    steps: int | None = None
    """Shown to a watcher who can't see the race."""
    steps_left: int | None = None
    """None in fog, and with rivals hidden."""
    place: int | None = None
    """Set with rivals hidden, when the entries are only an excerpt."""
    percent: int | None = None
    """Of the way to the finish, with rivals hidden."""
    team: int | None = None


def placed(entries: Sequence[Entry]) -> list[tuple[int, Entry]]:
    return [(entry.place or number, entry) for number, entry in enumerate(entries, 1)]


def standings_line(entries: Sequence[Entry], width: int, *, ranked: bool = True) -> Text:
    """You, and the others that fit. Without `ranked`, only finishers get a place."""
    for longest_name in (16, 10, 6):
        parts = [_part(place, it, longest_name, ranked) for place, it in placed(entries)]
        if sum(part.cell_len for part in parts) <= width:
            break
    shown: list[int] = []
    for index in _by_importance(entries):
        width -= parts[index].cell_len
        if width >= 0 or entries[index].is_you:
            shown.append(index)
    return Text.assemble(*(parts[index] for index in sorted(shown)))


def _by_importance(entries: Sequence[Entry]) -> list[int]:
    """Indexes: yours, the leader's, your neighbours' if you can't see them, and then the rest."""
    yours = [index for index, it in enumerate(entries) if it.is_you]
    near = [index + by for index in yours for by in (-1, 1) if entries[index].place]
    wanted = dict.fromkeys([*yours, 0, *near, *range(len(entries))])
    return [index for index in wanted if 0 <= index < len(entries)]


def _part(place: int, entry: Entry, longest_name: int, ranked: bool) -> Text:
    style = BOLD if entry.is_you else PLAIN
    name = cell(entry.name, min(longest_name, cell_len(entry.name)), style)
    return Text.assemble(
        (f" {place} " if ranked or entry.time_ms else " ", FAINT),
        swatch(entry.token),
        " ",
        team_mark(entry.team),
        name,
        (" bot" if entry.bot else "", FAINT),
        (f" {seconds(entry.time_ms)}" if entry.time_ms else "", GOOD),
        (f" {counted(entry.steps, 'step')}" if entry.steps and not entry.time_ms else "", FAINT),
        " ",
    )
