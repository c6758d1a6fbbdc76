"""Reading the records. Every list is paged, and walks an index in order."""

import zlib
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from mazerace.racing.run import Standing
from mazerace.racing.settings import Settings
from mazerace.wire.api import Page, RaceEntry, RaceSummary, RatingEntry
from mazerace.wire.codec import decode_as, validated
from mazerace_server.records.schema import bests, daily_attempts, players, races, replays, results

T = TypeVar("T")

_ENTRIES = sa.select(results, races.c.kind, races.c.racers).join_from(results, races)


class Window(NamedTuple):
    offset: int
    limit: int


def race(connection: sa.Connection, race_id: str) -> RaceSummary | None:
    row = connection.execute(sa.select(races).where(races.c.id == race_id)).first()
    if row is None:
        return None
    field = sa.select(results).where(results.c.race_id == race_id).order_by(results.c.place)
    standings = [
        Standing(
            r.seat,
            r.name,
            r.place,
            r.time_ms is not None,
            r.time_ms,
            r.steps,
            r.hints,
            r.score,
            r.bot,
        )
        for r in connection.execute(field)
    ]
    settings = decode_as(row.settings, Settings)
    finished_at = _utc(row.finished_at)
    return validated(RaceSummary(race_id, finished_at, row.day, settings, row.shortest, standings))


def replay(connection: sa.Connection, race_id: str) -> bytes | None:
    deflated = connection.scalar(sa.select(replays.c.deflated).where(replays.c.race_id == race_id))
    return None if deflated is None else zlib.decompress(deflated)


def history(connection: sa.Connection, player: str, window: Window) -> Page[RaceEntry]:
    newest_first = results.c.finished_at.desc(), results.c.race_id.desc()
    query = _ENTRIES.where(results.c.player_id == player).order_by(*newest_first)
    return _page(connection, query, window, _race_entry)


def personal_bests(connection: sa.Connection, player: str, window: Window) -> Page[RaceEntry]:
    query = _entries_in(bests).where(bests.c.player_id == player).order_by(bests.c.kind)
    return _page(connection, query, window, _race_entry)


def fastest_on(
    connection: sa.Connection, player: str, maze: str, window: Window
) -> Page[RaceEntry]:
    query = _ENTRIES.where(
        results.c.player_id == player, results.c.maze == maze, results.c.time_ms.is_not(None)
    ).order_by(results.c.time_ms, results.c.race_id)
    return _page(connection, query, window, _race_entry)


def daily_board(connection: sa.Connection, day: date, window: Window) -> Page[RaceEntry]:
    query = (
        _entries_in(daily_attempts)
        .where(daily_attempts.c.day == day, daily_attempts.c.time_ms.is_not(None))
        .order_by(daily_attempts.c.time_ms, daily_attempts.c.player_id)
    )
    return _page(connection, query, window, _race_entry)


def rating_board(connection: sa.Connection, window: Window) -> Page[RatingEntry]:
    rated = sa.select(players).where(players.c.rating.is_not(None))
    query = rated.order_by(players.c.rating.desc(), players.c.id.desc())
    return _page(connection, query, window, lambda r: RatingEntry(r.name, r.rating, r.rated_races))


def _entries_in(table: sa.Table) -> sa.Select[Any]:
    same_result = (table.c.race_id == results.c.race_id) & (table.c.seat == results.c.seat)
    return _ENTRIES.join(table, same_result)


def _page(
    connection: sa.Connection, query: sa.Select[Any], window: Window, build: Callable[[Any], T]
) -> Page[T]:
    # One row more than asked for tells whether there is another page.
    rows = connection.execute(query.offset(window.offset).limit(window.limit + 1)).all()
    more = window.offset + window.limit if len(rows) > window.limit else None
    return Page([validated(build(row)) for row in rows[: window.limit]], more)


def _race_entry(row: Any) -> RaceEntry:
    return RaceEntry(
        race=row.race_id,
        finished_at=_utc(row.finished_at),
        kind=row.kind,
        name=row.name,
        place=row.place,
        racers=row.racers,
        time_ms=row.time_ms,
        score=row.score,
    )


def _utc(moment: datetime) -> datetime:
    # SQLite keeps no time zone. Everything is written in UTC.
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
