"""What an operator can do about a name or a race. Call each within a transaction."""

from typing import NamedTuple

import sqlalchemy as sa

from mazerace.names import likeness
from mazerace_server.records import schema, stage_bests
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.ratings import unrate
from mazerace_server.records.rulings import add_ruling
from mazerace_server.records.schema import bests, hidden_names, players, races, replays, results
from mazerace_server.records.sql import upsert
from mazerace_server.room.rulings import RulingKind, name_digest


class Found(NamedTuple):
    player: str | None
    """None for guests, who can't be told apart."""
    name: str
    races: int
    latest_race: str


def names_like(connection: sa.Connection, name: str) -> list[str]:
    """Every spelling of the name that has been raced under."""
    names = connection.scalars(sa.select(results.c.name).distinct())
    return [it for it in names if likeness(it) == likeness(name)]


def find_players(connection: sa.Connection, name: str) -> list[Found]:
    known = connection.execute(sa.select(players.c.id, players.c.name))
    now_so_named = [it.id for it in known if likeness(it.name) == likeness(name)]
    has_raced_so = results.c.name.in_(names_like(connection, name))
    theirs = sa.select(results).where(has_raced_so | results.c.player_id.in_(now_so_named))
    found: dict[str | None, Found] = {}
    for row in connection.execute(theirs.order_by(results.c.finished_at)):
        before = found[row.player_id].races if row.player_id in found else 0
        found[row.player_id] = Found(row.player_id, row.name, before + 1, row.race_id)
    return list(found.values())


def hidden_likenesses(connection: sa.Connection) -> frozenset[str]:
    return frozenset(map(likeness, connection.scalars(sa.select(hidden_names.c.name))))


def hide_name(connection: sa.Connection, name: str) -> None:
    row = {"name": likeness(name)}
    connection.execute(upsert(connection, hidden_names).values(row).on_conflict_do_nothing())
    add_ruling(connection, RulingKind.HIDE_OR_SHOW, name_digest(name))


def show_name(connection: sa.Connection, name: str) -> None:
    stored = connection.scalars(sa.select(hidden_names.c.name))
    alike = [it for it in stored if likeness(it) == likeness(name)]
    if not alike:
        raise RecordsError("That name is not hidden.")
    connection.execute(sa.delete(hidden_names).where(hidden_names.c.name.in_(alike)))
    add_ruling(connection, RulingKind.HIDE_OR_SHOW, name_digest(name))


def strike_race(connection: sa.Connection, race_id: str) -> int:
    """Returns how many ratings were put back. A daily try stays used."""
    race = connection.execute(sa.select(races).where(races.c.id == race_id)).first()
    if race is None:
        raise RecordsError("There is no race with that id.")
    racers = sa.select(results.c.player_id).where(results.c.race_id == race_id)
    lock_players(connection, players.c.id.in_(racers))
    unrated = unrate(connection, race_id)
    lost = sa.delete(bests).where(bests.c.race_id == race_id).returning(bests.c.player_id)
    without_best = connection.scalars(lost).all()
    stage_bests.strike(connection, race_id)
    for table in (schema.daily_attempts, results, replays):
        connection.execute(sa.delete(table).where(table.c.race_id == race_id))
    connection.execute(sa.delete(races).where(races.c.id == race_id))
    for player in without_best:
        _find_next_best(connection, player, race.kind, is_daily=race.day is not None)
    add_ruling(connection, RulingKind.STRIKE, race_id)
    return unrated


def lock_players(connection: sa.Connection, which: sa.ColumnElement[bool]) -> int:
    """Lock rows in the same order as saving a race, to avoid deadlock. Returns how many."""
    ids = connection.scalars(sa.select(players.c.id).where(which)).all()
    for player in sorted(ids):
        connection.execute(sa.select(players.c.id).where(players.c.id == player).with_for_update())
    return len(ids)


def _find_next_best(connection: sa.Connection, player: str, kind: str, *, is_daily: bool) -> None:
    columns = results.c.player_id, races.c.kind, results.c.race_id, results.c.seat, results.c.score
    finishes = sa.select(*columns).join_from(results, races).where(results.c.time_ms.is_not(None))
    theirs = finishes.where(results.c.player_id == player, races.c.kind == kind)
    if is_daily:
        tries = schema.daily_attempts
        theirs = theirs.where(
            races.c.id.in_(sa.select(tries.c.race_id).where(tries.c.player_id == player))
        )
    best = theirs.order_by(results.c.score.desc(), results.c.finished_at).limit(1)
    connection.execute(sa.insert(bests).from_select([it.name for it in columns], best))
