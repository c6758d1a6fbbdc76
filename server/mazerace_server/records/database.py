"""Opening the database: checking it before touching it, migrating it, and transactions."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock
from sqlalchemy.exc import DBAPIError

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
                if self._checked_revision() != REVISION:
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

    def _migrate(self) -> None:
        # Alembic is slow to import, and most starts don't need it.
        from alembic import command, config

        with self.reading() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self.writing() as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")

    def _error(self, trouble: str) -> RecordsError:
        return RecordsError(f"The database {self._path} {trouble}, and was left as it is.")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
