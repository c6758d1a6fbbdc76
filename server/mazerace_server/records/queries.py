"""Reading the records. Every list is paged, and walks an index in order."""

import zlib
from calendar import monthrange
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from mazerace.racing.daily import share_line
from mazerace.racing.medals import medal, medal_scores
from mazerace.racing.replay import Replay
from mazerace.racing.run import Standing
from mazerace.settings.daily_rules import daily_settings
from mazerace.settings.flat import FlatSettings
from mazerace.settings.kinds import MODE_TITLES
from mazerace.wire.api import (
    Calendar,
    DayEntry,
    Page,
    PlayerProgress,
    ProgressPoint,
    RaceEntry,
    RaceSummary,
    RatingEntry,
)
from mazerace.wire.codec import decode_as, validated
from mazerace_server.records.daily import first_try, place_on_board, streaks
from mazerace_server.records.schema import bests, daily_attempts, players, races, replays, results

T = TypeVar("T", RaceEntry, RatingEntry)

_TRIES = daily_attempts.alias("tries")
_IS_PRACTICE = races.c.day.is_not(None) & ~sa.exists().where(
    _TRIES.c.day == races.c.day,
    _TRIES.c.player_id == results.c.player_id,
    _TRIES.c.race_id == results.c.race_id,
)
_ENTRIES = sa.select(
    results, races.c.kind, races.c.racers, races.c.settings, _IS_PRACTICE.label("practice")
).join_from(results, races)
_NEWEST_FIRST = results.c.finished_at.desc(), results.c.race_id.desc()
_PROGRESS_RACES = 100


class Window(NamedTuple):
    offset: int
    limit: int
    after: str | None = None
    """For a history: count from the race after this one, which costs the same at any depth."""


def race(connection: sa.Connection, race_id: str) -> RaceSummary | None:
    row = connection.execute(sa.select(races).where(races.c.id == race_id)).first()
    if row is None:
        return None
    by_place = sa.select(results).where(results.c.race_id == race_id).order_by(results.c.place)
    standings = []
    for r in connection.execute(by_place):
        finished = r.time_ms is not None
        standings.append(
            Standing(r.seat, r.name, r.place, finished, r.time_ms, r.steps, r.hints, r.score, r.bot)
        )
    settings = decode_as(row.settings, FlatSettings)
    finished_at = _utc(row.finished_at)
    return validated(RaceSummary(race_id, finished_at, row.day, settings, row.shortest, standings))


def replay(connection: sa.Connection, race_id: str) -> Replay | None:
    deflated = connection.scalar(sa.select(replays.c.deflated).where(replays.c.race_id == race_id))
    return None if deflated is None else decode_as(zlib.decompress(deflated), Replay)


def history(connection: sa.Connection, player: str, window: Window) -> Page[RaceEntry]:
    query = _ENTRIES.where(results.c.player_id == player).order_by(*_NEWEST_FIRST)
    if window.after:
        ended = connection.scalar(sa.select(races.c.finished_at).where(races.c.id == window.after))
        place = sa.tuple_(results.c.finished_at, results.c.race_id)
        query = query.where(place < (ended, window.after) if ended else sa.false())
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


def progress(connection: sa.Connection, player: str) -> PlayerProgress:
    finished = _ENTRIES.where(results.c.player_id == player, results.c.score > 0, ~_IS_PRACTICE)
    rows = connection.execute(finished.order_by(*_NEWEST_FIRST).limit(_PROGRESS_RACES)).all()
    points = [ProgressPoint(_utc(r.finished_at), r.score, r.choices, r.right_choices) for r in rows]
    rating = connection.scalar(sa.select(players.c.rating).where(players.c.id == player))
    return validated(PlayerProgress(rating, points[::-1]))


def calendar(connection: sa.Connection, player: str, month: date, today: date) -> Calendar:
    """`month` is its first day."""
    days = [month.replace(day=n + 1) for n in range(monthrange(month.year, month.month)[1])]
    query = (
        _entries_in(daily_attempts)
        .add_columns(daily_attempts.c.day)
        .where(daily_attempts.c.player_id == player, daily_attempts.c.day.between(month, days[-1]))
    )
    tries = {row.day: _race_entry(row) for row in connection.execute(query)}
    entries = [
        DayEntry(day, daily_settings(day).describe(), tries.get(day))
        for day in days
        if day <= today
    ]
    counts = first_try(connection, today, player) is None
    streak, best = streaks(connection, today, player)
    share = place = None
    if tried := tries.get(today):
        share = share_line(
            today, tried, tried.medal, tried.choices or 0, tried.right_choices or 0, streak
        )
        place = tried.time_ms and place_on_board(connection, today, tried.time_ms)
    return validated(Calendar(today, counts, streak, best, entries, share, place))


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
    least = medal_scores(decode_as(row.settings, FlatSettings))
    return RaceEntry(
        race=row.race_id,
        finished_at=_utc(row.finished_at),
        kind=row.kind,
        name=row.name,
        place=row.place,
        racers=row.racers,
        time_ms=row.time_ms,
        score=row.score,
        mode=MODE_TITLES.get(row.kind),
        medal=medal(least, row, row.choices or 0, row.right_choices or 0),
        choices=row.choices,
        right_choices=row.right_choices,
        hints=row.hints,
        practice=bool(row.practice),
    )


def _utc(moment: datetime) -> datetime:
    # SQLite keeps no time zone. Everything is written in UTC.
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
