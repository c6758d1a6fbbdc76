"""Writing a finished race, and all that follows from it."""

import zlib

import sqlalchemy as sa

from mazerace.racing.run import Standing
from mazerace.wire.api import player_id
from mazerace.wire.codec import encode
from mazerace.wire.to_client import Outcome
from mazerace_server.records import daily, stage_bests
from mazerace_server.records.finished_race import Entry, FinishedRace
from mazerace_server.records.ratings import rate, rating_change
from mazerace_server.records.rulings import rulings_after
from mazerace_server.records.schema import bests, daily_attempts, players, races, replays, results
from mazerace_server.records.sql import upsert
from mazerace_server.room.rulings import RulingKind


def save_race(connection: sa.Connection, finished: FinishedRace) -> bool:
    """Call within a transaction. Returns False, and does nothing, if it was saved before."""
    for ruling in rulings_after(connection, finished.rulings_applied):
        if ruling.kind is RulingKind.STRIKE and ruling.subject == finished.replay.race:
            return False
        finished = finished.after(ruling)
    if not _insert_race(connection, finished):
        return False
    replay, entries = finished.replay, finished.entries
    keyed = {key: it for it in replay.standings if (key := entries[it.id].key_hash)}
    # This locks each player's row, and so all of their records. Every server takes the
    # locks in the same order, so that no two wait for each other.
    _remember_players(
        connection, {key: (keyed[key], entries[keyed[key].id]) for key in sorted(keyed)}
    )
    standings = {player_id(key): standing for key, standing in keyed.items()}
    _insert_results(connection, finished, {it.id: player for player, it in standings.items()})
    if finished.is_rated and any(standing.finished for standing in standings.values()):
        ranks = {player: entries[it.id].rank for player, it in standings.items()}
        rate(connection, replay.race, ranks)
    if stage := replay.settings.stage:
        stage_bests.keep_best_runs(connection, stage, replay.race, standings)
        return True
    if replay.day:
        # Any other run of a daily maze is practice, which earns no place and no best.
        standings = {player: it for player, it in standings.items() if entries[it.id].is_daily_try}
        standings = daily.enter_tries(connection, replay.race, replay.day, standings)
    _keep_bests(connection, finished, standings)
    return True


def outcomes_of(connection: sa.Connection, race_id: str) -> list[Outcome]:
    """What a race that has just been saved did for each player, in order of place."""

    def is_this_result(table: sa.Table) -> sa.ColumnElement[bool]:
        return (table.c.player_id == results.c.player_id) & (table.c.race_id == race_id)

    query = (
        sa.select(results, players.c.mu, players.c.sigma, players.c.rating)
        .add_columns(bests.c.kind.label("best_of"), daily_attempts.c.day)
        .add_columns(_has_other_finish().label("has_other_finish"))
        .join_from(results, players)
        .join(races)
        .outerjoin(bests, is_this_result(bests))
        .outerjoin(
            daily_attempts, is_this_result(daily_attempts) & (daily_attempts.c.day == races.c.day)
        )
        .where(results.c.race_id == race_id)
    )
    rows = connection.execute(query.order_by(results.c.place)).all()
    if rows and rows[0].stage:
        return stage_bests.outcomes_of(connection, rows[0].stage, rows)
    outcomes = []
    for row in rows:
        rating = change = place = streak = None
        if row.mu_change is not None:
            rating = row.rating
            change = rating_change(row.mu, row.sigma, row.mu_change, row.sigma_change)
        if row.day:
            place = row.time_ms and daily.place_on_board(connection, row.day, row.time_ms)
            streak, _ = daily.streaks(connection, row.day, row.player_id)
        is_best = row.best_of is not None
        is_first = is_best and not row.has_other_finish
        outcomes.append(Outcome(row.seat, is_best, rating, change, place, streak, is_first))
    return outcomes


def rename_player(connection: sa.Connection, player: str, name: str) -> None:
    connection.execute(sa.update(players).where(players.c.id == player).values(name=name))


def _has_other_finish() -> sa.ColumnElement[bool]:
    """Of the same kind. It is looked for only where this result is a personal best."""
    other, other_race = results.alias("other"), races.alias("other_race")
    exists = sa.exists().where(
        other.c.player_id == results.c.player_id,
        other.c.race_id != results.c.race_id,
        other.c.time_ms.is_not(None),
        other_race.c.id == other.c.race_id,
        other_race.c.kind == bests.c.kind,
    )
    return sa.case((bests.c.kind.is_(None), False), else_=exists)


def _insert_race(connection: sa.Connection, finished: FinishedRace) -> bool:
    replay = finished.replay
    race = {
        "id": replay.race,
        "finished_at": replay.finished_at,
        "day": replay.day,
        "kind": finished.kind,
        "settings": encode(replay.settings).decode(),
        "shortest": finished.shortest,
        "racers": len(replay.standings),
    }
    insert = upsert(connection, races).values(race).on_conflict_do_nothing()
    if connection.execute(insert.returning(races.c.id)).first() is None:
        return False
    deflated = zlib.compress(replay.encode())
    connection.execute(sa.insert(replays), {"race_id": replay.race, "deflated": deflated})
    return True


def _remember_players(connection: sa.Connection, racers: dict[str, tuple[Standing, Entry]]) -> None:
    """`racers` are by the hash of their key. Only a name that they chose replaces their last."""
    rows = [
        {
            "id": player_id(key_hash),
            "key_hash": key_hash,
            "name": entry.board_name or standing.name,
            "rated_races": 0,
            "chosen_name": None if entry.board_name else standing.name,
        }
        for key_hash, (standing, entry) in racers.items()
    ]
    if rows:
        name = sa.func.coalesce(sa.bindparam("chosen_name", type_=sa.Text), players.c.name)
        insert = upsert(connection, players)
        connection.execute(
            insert.on_conflict_do_update(index_elements=["id"], set_={"name": name}), rows
        )


def _insert_results(
    connection: sa.Connection, finished: FinishedRace, player_in: dict[int, str]
) -> None:
    own = ("name", "bot", "place", "time_ms", "steps", "hints", "score", "team", "look")
    rows = [
        {column: getattr(standing, column) for column in own}
        | {
            "race_id": finished.replay.race,
            "finished_at": finished.replay.finished_at,
            "maze": finished.fingerprint,
            "stage": finished.replay.settings.stage,
            "seat": standing.id,
            "player_id": player_in.get(standing.id),
            "choices": finished.entries[standing.id].choices,
            "right_choices": finished.entries[standing.id].right_choices,
        }
        for standing in finished.replay.standings
    ]
    connection.execute(sa.insert(results), rows)


def _keep_bests(
    connection: sa.Connection, finished: FinishedRace, standings: dict[str, Standing]
) -> None:
    """Bests go by score, which unlike time compares across mazes."""
    race = {"race_id": finished.replay.race, "kind": finished.kind}
    rows = [
        race | {"player_id": player, "seat": it.id, "score": it.score}
        for player, it in standings.items()
        if it.finished
    ]
    if rows:
        insert = upsert(connection, bests)
        keep_better = insert.on_conflict_do_update(
            index_elements=["player_id", "kind"],
            set_={name: insert.excluded[name] for name in ("race_id", "seat", "score")},
            where=bests.c.score < insert.excluded.score,
        )
        connection.execute(keep_better, rows)
