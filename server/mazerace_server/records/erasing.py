"""Erasing a player, in short transactions, so that a running server can write in between.

An erasure that is interrupted can be run again.
"""

import contextlib
import time
import zlib
from collections.abc import Callable

import sqlalchemy as sa

from mazerace.grid import MazeError
from mazerace.racing.daily import today
from mazerace.racing.replay import Replay
from mazerace.wire.codec import Malformed, decode_as, encode
from mazerace_server.records import leases, schema, stage_bests
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.database import Database
from mazerace_server.records.finished_race import with_erased
from mazerace_server.records.moderation import lock_players, names_like
from mazerace_server.records.result_queue import save_with_room
from mazerace_server.records.rulings import add_ruling, rulings_after
from mazerace_server.records.schema import players, replays, results, rooms
from mazerace_server.records.waiting_files import WaitingFiles
from mazerace_server.refused import Refused
from mazerace_server.room.bot_seats import Quota
from mazerace_server.room.room import Room
from mazerace_server.room.rulings import ERASED, RulingKind, name_digest, player_digest
from mazerace_server.room.snapshot_reading import TooNew, read_snapshot

RACES_A_BATCH = 50
# A writer that is waiting for SQLite's lock looks again every 0.1 s at the slowest.
_PAUSE_SECONDS = 0.11
_SERVERS_CATCH_UP_SECONDS = 1.5

Condition = sa.ColumnElement[bool]


def save_waiting_races(database: Database, files: WaitingFiles) -> None:
    """Call before erasing, since the files of these races hold names too."""
    for finished in files.read_all():
        with database.writing() as connection:
            save_with_room(finished, connection, is_announced=True)
        files.remove(finished)


def erase_player(database: Database, player: str) -> int:
    """Returns how many races lost their name. The races stay, for the other racers' sake."""
    with database.writing() as connection:
        if not lock_players(connection, players.c.id == player):
            raise RecordsError("There is no player with that id.")
        add_ruling(connection, RulingKind.ERASE_PLAYER, player_digest(player))
        names = sa.select(results.c.name).where(results.c.player_id == player).distinct()
        for digest in set(map(name_digest, connection.scalars(names))):
            add_ruling(connection, RulingKind.ERASE_UNIDENTIFIED, digest)

    def remove_player(connection: sa.Connection) -> None:
        stage_bests.remove_player(connection, player)
        for table in (schema.bests, schema.daily_attempts, schema.daily_starts):
            connection.execute(sa.delete(table).where(table.c.player_id == player))
        connection.execute(sa.delete(players).where(players.c.id == player))

    return _erase(database, results.c.player_id == player, remove_player)


def erase_guests(database: Database, name: str) -> int:
    """Like `erase_player`, for everybody who has raced under that name without records."""
    with database.frozen() as connection:
        spellings = [it for it in names_like(connection, name) if it != ERASED]
    with database.writing() as connection:
        add_ruling(connection, RulingKind.ERASE_GUEST, name_digest(name))
    theirs = results.c.player_id.is_(None) & results.c.name.in_(spellings)
    return _erase(database, theirs, lambda connection: None)


def _erase(database: Database, theirs: Condition, finish: Callable[[sa.Connection], None]) -> int:
    count = 0
    while True:
        with database.writing(at_length=True) as connection:
            erased = _erase_batch(connection, theirs)
            count += erased
            if erased < RACES_A_BATCH:
                finish(connection)
                has_servers = bool(leases.alive(connection))
                break
        time.sleep(_PAUSE_SECONDS)
    if has_servers:  # Until they have read the ruling, they may store the name again.
        time.sleep(_SERVERS_CATCH_UP_SECONDS)
    _rewrite_stored_rooms(database)
    return count


def _erase_batch(connection: sa.Connection, theirs: Condition) -> int:
    batch = sa.select(results.c.race_id, results.c.seat).where(theirs).limit(RACES_A_BATCH)
    seats = connection.execute(batch).all()
    blank = {"player_id": None, "name": ERASED, "mu_change": None, "sigma_change": None}
    for race_id, seat in seats:
        of_race = replays.c.race_id == race_id
        stored = sa.select(replays.c.deflated).where(of_race).with_for_update()
        replay = decode_as(zlib.decompress(connection.execute(stored).scalar_one()), Replay)
        nameless = zlib.compress(with_erased(replay, {seat}).encode())
        connection.execute(sa.update(replays).where(of_race).values(deflated=nameless))
        result = (results.c.race_id == race_id) & (results.c.seat == seat)
        connection.execute(sa.update(results).where(result).values(blank))
    return len(seats)


def _rewrite_stored_rooms(database: Database) -> None:
    """A room would apply the ruling when it is next opened, but until then it holds the name."""
    with database.frozen() as connection:
        stored = connection.execute(sa.select(rooms.c.code, rooms.c.snapshot)).all()
        rulings = rulings_after(connection, 0)
    for code, deflated in stored:
        with contextlib.suppress(zlib.error, TooNew, Malformed, MazeError, Refused):
            snapshot = read_snapshot(zlib.decompress(deflated))
            room = Room(snapshot, today, Quota(), now=0)
            if rewritten := room.rewritten(snapshot, rulings[snapshot.rulings_applied :]):
                # A room that has been stored since is open, and its server erases the name.
                unchanged = (rooms.c.code == code) & (rooms.c.snapshot == deflated)
                values = {"snapshot": zlib.compress(encode(rewritten)), "listing": None}
                with database.writing() as connection:
                    connection.execute(sa.update(rooms).where(unchanged).values(values))
