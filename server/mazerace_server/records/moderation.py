"""What an operator can do about a name, a race or a player. Call each within a transaction."""

import zlib
from typing import NamedTuple

import sqlalchemy as sa

from mazerace.names import likeness
from mazerace_server.records import schema
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.hiding import renamed
from mazerace_server.records.ratings import unrate
from mazerace_server.records.schema import bests, hidden_names, players, races, replays, results
from mazerace_server.records.sql import upsert

ERASED = "Erased player"


class Found(NamedTuple):
    player: str
    name: str
    races: int
    latest_race: str


def find_players(connection: sa.Connection, name: str) -> list[Found]:
    """Everyone who has raced under that name."""
    names = connection.scalars(sa.select(results.c.name).distinct())
    alike = [it for it in names if likeness(it) == likeness(name)]
    theirs = sa.select(results).where(results.c.name.in_(alike), results.c.player_id.is_not(None))
    found: dict[str, Found] = {}
    for row in connection.execute(theirs.order_by(results.c.finished_at)):
        before = found[row.player_id].races if row.player_id in found else 0
        found[row.player_id] = Found(row.player_id, row.name, before + 1, row.race_id)
    return list(found.values())


def hide_name(connection: sa.Connection, name: str) -> None:
    row = {"name": likeness(name)}
    connection.execute(upsert(connection, hidden_names).values(row).on_conflict_do_nothing())


def show_name(connection: sa.Connection, name: str) -> None:
    shown = sa.delete(hidden_names).where(hidden_names.c.name == likeness(name))
    if not connection.execute(shown).rowcount:
        raise RecordsError("That name is not hidden.")


def strike_race(connection: sa.Connection, race_id: str) -> int:
    """Returns how many ratings were put back. A daily attempt stays used."""
    kind = connection.scalar(sa.select(races.c.kind).where(races.c.id == race_id))
    if kind is None:
        raise RecordsError("There is no race with that id.")
    field = sa.select(results.c.player_id).where(results.c.race_id == race_id)
    _lock_players(connection, players.c.id.in_(field))
    unrated = unrate(connection, race_id)
    lost = sa.delete(bests).where(bests.c.race_id == race_id).returning(bests.c.player_id)
    without_best = connection.scalars(lost).all()
    for table in (schema.daily_attempts, results, replays):
        connection.execute(sa.delete(table).where(table.c.race_id == race_id))
    connection.execute(sa.delete(races).where(races.c.id == race_id))
    for player in without_best:
        _find_next_best(connection, player, kind)
    return unrated


def erase_player(connection: sa.Connection, player: str) -> int:
    """Returns in how many races they now have no name. Those stay, for the others' sake."""
    if not _lock_players(connection, players.c.id == player):
        raise RecordsError("There is no player with that id.")
    theirs = results.c.player_id == player
    seats = connection.execute(sa.select(results.c.race_id, results.c.seat).where(theirs)).all()
    for race_id, seat in seats:
        of_race = replays.c.race_id == race_id
        deflated = connection.execute(sa.select(replays.c.deflated).where(of_race)).scalar_one()
        nameless = zlib.compress(renamed(zlib.decompress(deflated), {seat}, ERASED))
        connection.execute(sa.update(replays).where(of_race).values(deflated=nameless))
    blank = {"player_id": None, "name": ERASED, "mu_change": None, "sigma_change": None}
    connection.execute(sa.update(results).where(theirs).values(blank))
    for table in (bests, schema.daily_attempts, schema.daily_starts):
        connection.execute(sa.delete(table).where(table.c.player_id == player))
    connection.execute(sa.delete(players).where(players.c.id == player))
    return len(seats)


def _lock_players(connection: sa.Connection, which: sa.ColumnElement[bool]) -> int:
    """In the order that saving a race does."""
    ids = connection.scalars(sa.select(players.c.id).where(which)).all()
    for player in sorted(ids):
        connection.execute(sa.select(players.c.id).where(players.c.id == player).with_for_update())
    return len(ids)


def _find_next_best(connection: sa.Connection, player: str, kind: str) -> None:
    columns = results.c.player_id, races.c.kind, results.c.race_id, results.c.seat, results.c.score
    finishes = sa.select(*columns).join_from(results, races).where(results.c.time_ms.is_not(None))
    theirs = finishes.where(results.c.player_id == player, races.c.kind == kind)
    best = theirs.order_by(results.c.score.desc(), results.c.finished_at).limit(1)
    connection.execute(sa.insert(bests).from_select([it.name for it in columns], best))
