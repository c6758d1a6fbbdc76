"""Reading the records. Every list is paged, and walks an index in order."""

import zlib
from calendar import monthrange
from datetime import date
from typing import TypeVar

import sqlalchemy as sa
from msgspec import Struct

from mazerace.maze_data import MazeData
from mazerace.racing.replay import Replay
from mazerace.racing.run import Standing
from mazerace.racing.sharing import race_link, race_title, share_line
from mazerace.settings.daily_rules import daily_settings
from mazerace.settings.flat import FlatSettings
from mazerace.wire.api import (
    Calendar,
    Challenge,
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
from mazerace_server.records.entries import (
    ENTRIES,
    IS_PRACTICE,
    Window,
    as_utc,
    board_entries_in,
    board_entry,
    entries_in,
    page,
    race_entry,
)
from mazerace_server.records.schema import bests, daily_attempts, players, races, replays, results

T = TypeVar("T")

_NEWEST_FIRST = results.c.finished_at.desc(), results.c.race_id.desc()
_PROGRESS_RACES = 100


def race(connection: sa.Connection, race_id: str) -> RaceSummary | None:
    row = connection.execute(sa.select(races).where(races.c.id == race_id)).first()
    if row is None:
        return None
    by_place = sa.select(results).where(results.c.race_id == race_id).order_by(results.c.place)
    standings = []
    for it in connection.execute(by_place):
        result = it.time_ms is not None, it.time_ms, it.steps, it.hints, it.score
        standings.append(Standing(it.seat, it.name, it.place, *result, it.bot, it.team, it.look))
    settings = decode_as(row.settings, FlatSettings)
    finished_at = as_utc(row.finished_at)
    return validated(RaceSummary(race_id, finished_at, row.day, settings, row.shortest, standings))


class _OnlyMaze(Struct):
    maze: MazeData


def replay(connection: sa.Connection, race_id: str) -> Replay | None:
    return _replay_as(connection, race_id, Replay)


def maze_of_race(connection: sa.Connection, race_id: str) -> MazeData | None:
    found = _replay_as(connection, race_id, _OnlyMaze)
    return found.maze if found else None


def challenge(
    connection: sa.Connection, race_id: str, seat: int | None, address: str | None
) -> Challenge | None:
    """Without a seat: of the best-placed person or, if only bots raced, of the winner."""
    query = ENTRIES.outerjoin(players).add_columns(races.c.day, players.c.name.label("player_name"))
    query = query.where(results.c.race_id == race_id)
    if seat is not None:
        query = query.where(results.c.seat == seat)
    row = connection.execute(query.order_by(results.c.bot, results.c.place).limit(1)).first()
    if row is None:
        return None
    # A newcomer races alone first, and chooses a name only when they come to share it.
    entry = board_entry(row) if row.player_name and row.racers == 1 else race_entry(row)
    settings = decode_as(row.settings, FlatSettings)
    shared_title = race_title(settings, row.day, is_practice=entry.practice)
    line = _share_line(entry, shared_title, None, address)
    return validated(Challenge(entry, settings, row.day, race_title(settings, row.day), line))


def history(connection: sa.Connection, player: str, window: Window) -> Page[RaceEntry]:
    query = ENTRIES.where(results.c.player_id == player).order_by(*_NEWEST_FIRST)
    if window.after:
        ended = connection.scalar(sa.select(races.c.finished_at).where(races.c.id == window.after))
        place = sa.tuple_(results.c.finished_at, results.c.race_id)
        query = query.where(place < (ended, window.after) if ended else sa.false())
    return page(connection, query, window, race_entry)


def personal_bests(connection: sa.Connection, player: str, window: Window) -> Page[RaceEntry]:
    query = entries_in(bests).where(bests.c.player_id == player).order_by(bests.c.kind)
    return page(connection, query, window, race_entry)


def fastest_on(
    connection: sa.Connection, player: str, maze: str, window: Window
) -> Page[RaceEntry]:
    query = ENTRIES.where(
        results.c.player_id == player, results.c.maze == maze, results.c.time_ms.is_not(None)
    ).order_by(results.c.time_ms, results.c.race_id)
    return page(connection, query, window, race_entry)


def daily_board(connection: sa.Connection, day: date, window: Window) -> Page[RaceEntry]:
    query = (
        board_entries_in(daily_attempts)
        .where(daily_attempts.c.day == day, daily_attempts.c.time_ms.is_not(None))
        .order_by(daily_attempts.c.time_ms, daily_attempts.c.player_id)
    )
    return page(connection, query, window, board_entry)


def progress(connection: sa.Connection, player: str) -> PlayerProgress:
    """Only mazes met for the first time show how well a player reads one."""
    is_first_sight = results.c.stage.is_(None) & ~IS_PRACTICE
    finished = ENTRIES.where(results.c.player_id == player, results.c.score > 0, is_first_sight)
    rows = connection.execute(finished.order_by(*_NEWEST_FIRST).limit(_PROGRESS_RACES)).all()
    points = [
        ProgressPoint(as_utc(r.finished_at), r.score, r.choices, r.right_choices) for r in rows
    ]
    rating = connection.scalar(sa.select(players.c.rating).where(players.c.id == player))
    return validated(PlayerProgress(rating, points[::-1]))


def calendar(
    connection: sa.Connection, player: str, month: date, today: date, address: str | None = None
) -> Calendar:
    """`month` is its first day. `address` is the server's, for the line to share."""
    days = [month.replace(day=n + 1) for n in range(monthrange(month.year, month.month)[1])]
    query = (
        entries_in(daily_attempts)
        .add_columns(daily_attempts.c.day)
        .where(daily_attempts.c.player_id == player, daily_attempts.c.day.between(month, days[-1]))
    )
    tries = {row.day: race_entry(row) for row in connection.execute(query)}
    entries = [
        DayEntry(day, daily_settings(day).describe(), tries.get(day))
        for day in days
        if day <= today
    ]
    counts = first_try(connection, today, player) is None
    streak, best = streaks(connection, today, player)
    share = place = None
    if tried := tries.get(today):
        share = _share_line(tried, race_title(FlatSettings(), today), streak, address)
        place = tried.time_ms and place_on_board(connection, today, tried.time_ms)
    return validated(Calendar(today, counts, streak, best, entries, share, place))


def rating_board(connection: sa.Connection, window: Window) -> Page[RatingEntry]:
    rated = sa.select(players).where(players.c.rating.is_not(None))
    query = rated.order_by(players.c.rating.desc(), players.c.id.desc())
    return page(connection, query, window, lambda r: RatingEntry(r.name, r.rating, r.rated_races))


def _replay_as(connection: sa.Connection, race_id: str, form: type[T]) -> T | None:
    deflated = connection.scalar(sa.select(replays.c.deflated).where(replays.c.race_id == race_id))
    return None if deflated is None else decode_as(zlib.decompress(deflated), form)


def _share_line(it: RaceEntry, title: str, streak: int | None, address: str | None) -> str:
    link = race_link(address, it.race, it.seat)
    return share_line(title, it, it.medal, it.choices or 0, it.right_choices or 0, streak, link)
