"""Opening the database: checking it before touching it, migrating it, and transactions."""

import contextlib
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock
from sqlalchemy.exc import DBAPIError

from mazerace.names import printable
from mazerace_server.records.schema import REVISION

BUSY_SECONDS = 3
MIGRATIONS = Path(__file__).parent / "migrations"

_OPENING_SECONDS = 60


class RecordsError(Exception):
    """The message is fit to show a user."""


class Database:
    """Safe to use from several threads, and from several processes on one file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        url = sa.URL.create("sqlite", database=str(path.absolute()))
        # Without the driver's own transactions, ours can begin IMMEDIATE and take in DDL.
        arguments = {"timeout": BUSY_SECONDS, "isolation_level": None}
        self._engine = sa.create_engine(url, connect_args=arguments)
        sa.event.listen(self._engine, "connect", _configure)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Two games may start at once, and SQLite won't wait to switch a file to WAL.
            with FileLock(f"{path}.lock", timeout=_OPENING_SECONDS):
                revision = self._checked_revision()
                self._make_ready_to_write()
                if revision != REVISION:
                    self._migrate()
        except OSError as error:
            raise self._error(f"can't be opened ({error.strerror or 'it is in use'})") from error
        except RecordsError:
            self.close()
            raise

    @contextlib.contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise self._error(f"can't be used ({error.orig})") from error
        except (ValueError, TypeError, zlib.error) as error:
            # SQLite lets any column hold anything, so damage shows only when a row is used.
            raise self._error(f"has a damaged row ({printable(str(error)):.100})") from error

    @contextlib.contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """One transaction, which is on disk when the block ends."""
        with self.reading() as connection, connection.begin():
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    def _checked_revision(self) -> str | None:
        with self.reading() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise self._error("is corrupt")
            tables = sa.inspect(connection).get_table_names()
            if not tables:
                return None
            if "alembic_version" not in tables:
                raise self._error("belongs to some other program")
            revision = str(connection.scalar(sa.text("SELECT version_num FROM alembic_version")))
        if not any(
            file.name.startswith(f"{revision}_") for file in MIGRATIONS.glob("versions/*.py")
        ):
            raise self._error("is from a newer Maze Race")
        return revision

    def _make_ready_to_write(self) -> None:
        """A restored copy has lost WAL mode, and a read-only file opens without complaint."""
        with self.reading() as connection:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                connection.exec_driver_sql("PRAGMA user_version = 0")
                connection.exec_driver_sql("ROLLBACK")
            except DBAPIError as error:
                # Busy means that another game is writing, so it can be done.
                if getattr(error.orig, "sqlite_errorname", "") != "SQLITE_BUSY":
                    raise self._error(f"can't be written to ({error.orig})") from error

    def _migrate(self) -> None:
        # Alembic is slow to import, and most starts don't need it.
        from alembic import command, config

        with self.writing() as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")

    def _error(self, trouble: str) -> RecordsError:
        return RecordsError(f"The database {self._path} {trouble}, and was left as it is.")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
