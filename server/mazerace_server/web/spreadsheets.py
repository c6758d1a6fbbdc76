"""A room's races and its table as CSV, for a teacher or an organiser."""

import csv
import io
from collections.abc import Iterable, Sequence

from mazerace.wire.api import RaceSummary
from mazerace.wire.to_client import CupRow

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def races_csv(races: Iterable[RaceSummary]) -> bytes:
    """A row for each racer in each race."""
    heading = "race,finished_utc,round,maze,place,name,bot,seconds,steps,shortest,hints,score"
    return _csv(
        heading,
        (
            (
                *(
                    number,
                    f"{race.finished_at:%Y-%m-%d %H:%M:%S}",
                    race.round,
                    race.settings.describe(),
                ),
                *(it.place, it.name, _yes(it.bot), it.time_ms and it.time_ms / 1000),
                *(it.steps, race.shortest, it.hints, it.score),
            )
            for number, race in enumerate(races, 1)
            for it in race.standings
        ),
    )


def table_csv(table: Sequence[CupRow]) -> bytes:
    rows = ((place, it.name, _yes(it.bot), it.points, it.wins) for place, it in enumerate(table, 1))
    return _csv("place,name,bot,points,wins", rows)


def _yes(is_so: bool) -> str:
    return "yes" if is_so else "no"


def _csv(heading: str, rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([heading.split(","), *(map(_as_text, row) for row in rows)])
    # Without the mark, Excel reads other scripts as rubbish.
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: object) -> object:
    """Where the separator is a semicolon, a spreadsheet also begins a cell after one."""
    if not isinstance(value, str):
        return value
    parts = value.split(";")
    return ";".join(f"'{it}" if it.lstrip(' "').startswith(_FORMULA_STARTS) else it for it in parts)
