"""Writing a finished race, and all that follows from it."""

import zlib
from collections.abc import Collection

import sqlalchemy as sa

from mazerace.racing.replay import Replay
from mazerace.racing.run import Standing
from mazerace.racing.settings import Settings
from mazerace.wire.api import player_id
from mazerace.wire.codec import encode
from mazerace.wire.to_client import Outcome
from mazerace_server.records.ratings import rate
from mazerace_server.records.schema import bests, daily_attempts, players, races, replays, results


def save_race(
    connection: sa.Connection,
    replay: Replay,
    settings: Settings,
    key_hashes: dict[int, str],
    second_attempts: Collection[int] = (),
) -> list[Outcome]:
    """Call within a transaction. `key_hashes` says, by seat, who is not a guest.

    `settings` are the room's own, with any seed that the replay leaves out.
    """
    kind = settings.describe()
    field = {
        _remember_player(connection, key_hashes[standing.id], standing.name): standing
        for standing in replay.standings
        if standing.id in key_hashes
    }
    _insert_race(
        connection, replay, kind, {standing.id: player for player, standing in field.items()}
    )
    ratings = {} if settings.known_in_advance else rate(connection, field)
    outcomes = []
    for player, standing in field.items():
        rating, change = ratings.get(player, (None, None))
        is_best = standing.finished and _keep_if_best(connection, replay, kind, player, standing)
        may_enter = replay.day and standing.id not in second_attempts
        place = _enter_daily(connection, replay, player, standing) if may_enter else None
        outcomes.append(Outcome(standing.id, is_best, rating, change, place))
    return outcomes


def _remember_player(connection: sa.Connection, key_hash: str, name: str) -> str:
    player = player_id(key_hash)
    renamed = connection.execute(sa.update(players).where(players.c.id == player), {"name": name})
    if not renamed.rowcount:
        row = {"id": player, "key_hash": key_hash, "name": name, "rated_races": 0}
        connection.execute(sa.insert(players), row)
    return player


def _insert_race(
    connection: sa.Connection, replay: Replay, kind: str, player_in: dict[int, str]
) -> None:
    course = replay.course()
    race = {
        "id": replay.race,
        "finished_at": replay.finished_at,
        "day": replay.day,
        "kind": kind,
        "settings": encode(replay.settings).decode(),
        "shortest": course.shortest,
        "racers": len(replay.standings),
    }
    connection.execute(sa.insert(races), race)
    deflated = zlib.compress(replay.encode())
    connection.execute(sa.insert(replays), {"race_id": replay.race, "deflated": deflated})
    shared = {
        "race_id": replay.race,
        "finished_at": replay.finished_at,
        "maze": course.maze.fingerprint(),
    }
    own = ("name", "bot", "place", "time_ms", "steps", "hints", "score")
    rows = [
        {"seat": standing.id, "player_id": player_in.get(standing.id), **shared}
        | {column: getattr(standing, column) for column in own}
        for standing in replay.standings
    ]
    connection.execute(sa.insert(results), rows)


def _keep_if_best(
    connection: sa.Connection, replay: Replay, kind: str, player: str, standing: Standing
) -> bool:
    """Bests go by score, which unlike time compares across mazes."""
    theirs = (bests.c.player_id == player) & (bests.c.kind == kind)
    before = connection.scalar(sa.select(bests.c.score).where(theirs))
    row = {"race_id": replay.race, "seat": standing.id, "score": standing.score}
    if before is None:
        connection.execute(sa.insert(bests), {"player_id": player, "kind": kind, **row})
    elif standing.score > before:
        connection.execute(sa.update(bests).where(theirs), row)
    return before is None or standing.score > before


def _enter_daily(
    connection: sa.Connection, replay: Replay, player: str, standing: Standing
) -> int | None:
    """The place on the day's board. A first attempt counts even if it wasn't finished."""
    that_day = daily_attempts.c.day == replay.day
    count = sa.select(sa.func.count()).select_from(daily_attempts)
    if connection.scalar(count.where(that_day, daily_attempts.c.player_id == player)):
        return None
    row = {"day": replay.day, "player_id": player, "race_id": replay.race, "seat": standing.id}
    connection.execute(sa.insert(daily_attempts), {**row, "time_ms": standing.time_ms})
    if standing.time_ms is None:
        return None
    faster = count.where(that_day, daily_attempts.c.time_ms < standing.time_ms)
    return 1 + connection.execute(faster).scalar_one()
