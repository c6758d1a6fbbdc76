"""One player's result in one race, as a row of a list, and pages of such lists."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa
from msgspec.structs import replace

from mazerace.racing.medals import medal_in
from mazerace.settings.flat import FlatSettings
from mazerace.settings.kinds import MODE_TITLES
from mazerace.wire.api import Page, RaceEntry, RatingEntry
from mazerace.wire.codec import decode_as, validated
from mazerace_server.records.schema import daily_attempts, players, races, results

T = TypeVar("T", RaceEntry, RatingEntry)

_TRIES = daily_attempts.alias("tries")
IS_PRACTICE = races.c.day.is_not(None) & ~sa.exists().where(
    _TRIES.c.day == races.c.day,
    _TRIES.c.player_id == results.c.player_id,
    _TRIES.c.race_id == results.c.race_id,
)
ENTRIES = sa.select(
    results, races.c.kind, races.c.racers, races.c.settings, IS_PRACTICE.label("practice")
).join_from(results, races)


class Window(NamedTuple):
    offset: int
    limit: int
    after: str | None = None
    """For a history: count from the race after this one, which costs the same at any depth."""


def entries_in(table: sa.Table) -> sa.Select[Any]:
    same_result = (table.c.race_id == results.c.race_id) & (table.c.seat == results.c.seat)
    return ENTRIES.join(table, same_result)


def board_entries_in(table: sa.Table) -> sa.Select[Any]:
    """For `board_entry`."""
    with_player = entries_in(table).join(players, players.c.id == table.c.player_id)
    return with_player.add_columns(players.c.name.label("player_name"))


def board_entry(row: Any) -> RaceEntry:
    """Under the player's own name, since a room's owner may have given them another."""
    return replace(race_entry(row), name=row.player_name)


def page(
    connection: sa.Connection, query: sa.Select[Any], window: Window, build: Callable[[Any], T]
) -> Page[T]:
    # One row more than asked for tells whether there is another page.
    rows = connection.execute(query.offset(window.offset).limit(window.limit + 1)).all()
    more = window.offset + window.limit if len(rows) > window.limit else None
    return Page([validated(build(row)) for row in rows[: window.limit]], more)


def race_entry(row: Any) -> RaceEntry:
    settings = decode_as(row.settings, FlatSettings)
    return RaceEntry(
        race=row.race_id,
        finished_at=as_utc(row.finished_at),
        kind=row.kind,
        name=row.name,
        place=row.place,
        racers=row.racers,
        time_ms=row.time_ms,
        score=row.score,
        mode=MODE_TITLES.get(row.kind),
        medal=medal_in(settings, row, row.choices or 0, row.right_choices or 0),
        choices=row.choices,
        right_choices=row.right_choices,
        hints=row.hints,
        practice=bool(row.practice),
        seat=row.seat,
        stage=row.stage,
    )


def as_utc(moment: datetime) -> datetime:
    # SQLite keeps no time zone. Everything is written in UTC.
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
