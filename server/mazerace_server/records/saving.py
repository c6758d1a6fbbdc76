"""Writing a finished race, and all that follows from it."""

import zlib
from datetime import datetime

import sqlalchemy as sa

from mazerace.racing.course import Course
from mazerace.racing.replay import Replay
from mazerace.racing.review import Review
from mazerace.racing.run import Standing
from mazerace.wire.api import player_id
from mazerace.wire.codec import encode
from mazerace.wire.to_client import Outcome
from mazerace_server.records.daily import claim_attempt, enter_on_board, give_back_attempts, streaks
from mazerace_server.records.kinds import kind_of
from mazerace_server.records.ratings import rate
from mazerace_server.records.schema import bests, players, races, replays, results
from mazerace_server.records.sql import upsert
from mazerace_server.room.effects import SaveRace


def save_race(
    connection: sa.Connection, order: SaveRace, reviews: dict[int, Review], finished_at: datetime
) -> list[Outcome]:
    """Call within a transaction."""
    race, key_hashes = order.race, order.key_hashes
    replay, kind = Replay.of(race, order.race_id, finished_at), kind_of(race.settings)
    known = (standing for standing in replay.standings if standing.id in key_hashes)
    # This locks each player's row, which guards all that is theirs. Every server takes the
    # locks in the same order, so that no two wait for each other.
    field = {
        _remember_player(connection, key_hashes[standing.id], standing.name): standing
        for standing in sorted(known, key=lambda it: key_hashes[it.id])
    }
    player_in = {standing.id: player for player, standing in field.items()}
    _insert_race(connection, replay, race.course, kind)
    _insert_results(connection, replay, race.course, player_in, reviews)
    is_rated = not race.settings.known_in_advance and any(it.finished for it in field.values())
    ranks = {player_in[seat]: rank for seat, rank in race.ranks().items() if seat in player_in}
    ratings = rate(connection, replay.race, ranks) if is_rated else {}
    day = None if race.settings.day else replay.day  # an earlier day's maze is practice
    if day:
        give_back_attempts(connection, replay.race, keeping=field)
    first_tries = {it for it in field if day and claim_attempt(connection, replay.race, day, it)}
    outcomes = []
    for player, standing in sorted(field.items(), key=lambda it: it[1].place):
        rating, change = ratings.get(player, (None, None))
        is_best = standing.finished and _keep_if_best(connection, replay, kind, player, standing)
        place = streak = None
        if day and player in first_tries:
            place = enter_on_board(connection, replay.race, day, player, standing)
            streak, _ = streaks(connection, day, player)
        outcomes.append(Outcome(standing.id, is_best, rating, change, place, streak))
    return outcomes


def _remember_player(connection: sa.Connection, key_hash: str, name: str) -> str:
    player = player_id(key_hash)
    row = {"id": player, "key_hash": key_hash, "name": name, "rated_races": 0}
    insert = upsert(connection, players).values(row)
    connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_={"name": name}))
    return player


def _insert_race(connection: sa.Connection, replay: Replay, course: Course, kind: str) -> None:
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


def _insert_results(
    connection: sa.Connection,
    replay: Replay,
    course: Course,
    player_in: dict[int, str],
    reviews: dict[int, Review],
) -> None:
    shared = {
        "race_id": replay.race,
        "finished_at": replay.finished_at,
        "maze": course.maze.fingerprint(),
    }
    own = ("name", "bot", "place", "time_ms", "steps", "hints", "score")
    rows = [
        {"seat": standing.id, "player_id": player_in.get(standing.id), **shared}
        | {column: getattr(standing, column) for column in own}
        | {column: getattr(reviews[standing.id], column) for column in ("choices", "right_choices")}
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
