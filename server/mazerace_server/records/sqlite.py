"""Records in a file, which several processes may share."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from mazerace_server.records import sqlite_files
from mazerace_server.records.sqlite_log import refuse_foreign_log, stamp

BUSY_SECONDS = 3

_BYTES_CHECKED_AT_ONCE = 4_000_000


class Sqlite:
    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path
        url = sa.URL.create("sqlite", database=str(path.absolute()))
        # Without the driver's own transactions, ours can begin IMMEDIATE and cover migrations.
        arguments = {"timeout": BUSY_SECONDS, "isolation_level": None}
        self.engine = sa.create_engine(url, connect_args=arguments)
        sa.event.listen(self.engine, "connect", _configure)

    @contextlib.contextmanager
    def opening(self) -> Iterator[None]:
        """Two games may start at once, and SQLite won't wait to switch a file to WAL."""
        with sqlite_files.opening_lock(self._path):
            refuse_foreign_log(self._path)
            sqlite_files.create_private(self._path)
            sqlite_files.opened_here[self] = self._path.resolve()
            yield

    def table_names(self, connection: sa.Connection) -> set[str]:
        return set(sa.inspect(connection).get_table_names())

    def narrow_encoding(self, connection: sa.Connection) -> str | None:
        return None

    def is_damaged(self, connection: sa.Connection, *, thoroughly: bool) -> bool:
        if not thoroughly and self._path.stat().st_size > _BYTES_CHECKED_AT_ONCE:
            return False  # SQLite itself refuses a bad header or schema, or a file cut short
        return bool(connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok")

    def make_private(self) -> None:
        sqlite_files.make_private(self._path)

    def check_writable(self, connection: sa.Connection) -> None:
        """A restored copy has lost WAL mode, and a read-only file opens without complaint."""
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            connection.exec_driver_sql("PRAGMA user_version = 0")
            connection.exec_driver_sql("ROLLBACK")
        except DBAPIError as error:
            # Busy means that another game is writing, so the file is writable.
            if getattr(error.orig, "sqlite_errorname", "") != "SQLITE_BUSY":
                raise

    def begin_writing(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        stamp(connection.exec_driver_sql)

    def empty_log(self, connection: sa.Connection) -> bool:
        # While a checkpoint waited for a reader, it would keep every writer out.
        connection.exec_driver_sql("PRAGMA busy_timeout = 0")
        try:
            is_blocked = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        finally:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
        return not is_blocked

    def lift_time_limits(self, connection: sa.Connection) -> None:
        """SQLite sets no limits."""

    def without_secrets(self, text: str) -> str:
        return text

    def close(self) -> None:
        self.engine.dispose()
        sqlite_files.opened_here.pop(self, None)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
