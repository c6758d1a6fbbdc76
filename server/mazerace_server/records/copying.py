"""Copying a whole database, between SQLite and PostgreSQL or as a backup. Safe while serving."""

import contextlib
import hashlib
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa

from mazerace_server.records import schema
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.database import Database

# Leases belong to the servers of the source.
_TABLES = [table for table in schema.metadata.sorted_tables if table is not schema.servers]
_ROWS_AT_ONCE = 2000

Row = dict[str, object]


def copy(source: Path | str, target: Path | str) -> dict[str, int]:
    """All or nothing. Returns the number of rows in each table. Raises RecordsError."""
    with (
        _opened_apart(source) as original,
        contextlib.closing(Database(target)) as duplicate,
        original.frozen() as reader,
        duplicate.writing(at_length=True) as writer,
    ):
        if any(writer.execute(sa.select(table).limit(1)).first() for table in _TABLES):
            raise RecordsError("The target already has data in it, and was left as it is.")
        return {table.name: _copy_table(table, reader, writer) for table in _TABLES}


def back_up(source: Path | str, target: Path) -> None:
    """To a new SQLite file. Raises RecordsError."""
    if target.exists():
        raise RecordsError(f"{target} is already there, and was left as it is.")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            whole = Path(folder) / "backup"
            if isinstance(source, Path):
                _duplicate_file(source, whole)
            else:
                copy(source, whole)
            whole.replace(target)
    except OSError as error:
        raise RecordsError(f"Can't write {target}: {error.strerror}.") from None


@contextlib.contextmanager
def _opened_apart(source: Path | str) -> Iterator[Database]:
    """Opening an older file migrates it, under a server that may still be using it."""
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(source, Path):
            _duplicate_file(source, source := Path(folder) / source.name)
        with contextlib.closing(Database(source, must_exist=True)) as database:
            yield database


def _duplicate_file(source: Path, target: Path) -> None:
    try:
        existing = f"{source.absolute().as_uri()}?mode=rw"
        with contextlib.closing(sqlite3.connect(existing, uri=True)) as connection:
            connection.execute("VACUUM INTO ?", [str(target)])
    except sqlite3.Error as error:
        raise RecordsError(f"The database {source} can't be copied ({error}).") from None


def _copy_table(table: sa.Table, reader: sa.Connection, writer: sa.Connection) -> int:
    count = digest = 0
    for rows in _batches(table, reader):
        writer.execute(sa.insert(table), rows)
        count, digest = count + len(rows), digest + _digest(rows)
    if digest != sum(map(_digest, _batches(table, writer))):
        raise RecordsError(f"The table {table.name} did not copy exactly, so nothing was copied.")
    return count


def _batches(table: sa.Table, connection: sa.Connection) -> Iterator[list[Row]]:
    everything = sa.select(table).execution_options(yield_per=_ROWS_AT_ONCE)
    for rows in connection.execute(everything).mappings().partitions():
        yield [{name: _portable(value) for name, value in row.items()} for row in rows]


def _portable(value: object) -> object:
    """Both kinds give times in UTC, but SQLite doesn't say so."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) else value


def _digest(rows: Sequence[Row]) -> int:
    """A sum, so that the order of rows doesn't matter."""
    return sum(int.from_bytes(hashlib.sha256(repr(row).encode()).digest()) for row in rows)
