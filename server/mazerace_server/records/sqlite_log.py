"""Telling whether a -wal file, SQLite's log of recent writes, belongs to the database beside it.

SQLite itself replays any log over any file. So each of our transactions puts a random stamp in the
database's header, next to the stamp that it replaces. The header is on page 1, which therefore goes
into the log, and the file that a log was written for has one of the stamps that the log mentions.

The layouts are those of https://www.sqlite.org/fileformat2.html.
"""

import contextlib
import secrets
import sqlite3
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from mazerace_server.records.backend import RecordsError
from mazerace_server.records.sqlite_files import beside, is_in_use, reading_uri

_DATABASE_HEADER = struct.Struct(">18xB5xII28xi4xi28x")
_LOG_HEADER = struct.Struct(">I4xI4x8s8x")
_FRAME_HEADER = struct.Struct(">II8s8x")
_LOG_MAGIC = (0x377F0682, 0x377F0683)
_WAL_MODE = 2


class _Header(NamedTuple):
    journal_mode: int
    change_counter: int
    pages: int
    stamp: int
    """SQLite's user_version. It is 0 in what earlier releases wrote."""
    previous_stamp: int
    """SQLite's application_id, the only other field that is ours to set."""


class _Commit(NamedTuple):
    pages: int
    """The size of the database after the transaction."""
    header: _Header | None
    """None if the transaction didn't write page 1."""


def stamp(execute: Callable[[str], Any]) -> None:
    """`execute` runs a statement on the database, and returns a cursor."""
    (previous,) = execute("PRAGMA user_version").fetchone()
    execute(f"PRAGMA application_id = {previous}")
    execute(f"PRAGMA user_version = {1 + secrets.randbelow(2**31 - 1)}")


def refuse_foreign_log(database: Path) -> None:
    """Raises RecordsError or OSError."""
    if has_foreign_log(database):
        raise RecordsError(
            f"The log {beside(database, '-wal')} was not written for the file that is now "
            f"{database}, and both were left as they are. If you put that file there or removed "
            "it on purpose, move the log away. Otherwise put back the file that the log belongs "
            "to, or run: mazerace database restore BACKUP"
        )


def has_foreign_log(database: Path) -> bool:
    """Changes neither file. Raises OSError."""
    log = beside(database, "-wal")
    if not log.exists() or is_in_use(database):
        return False
    commits = list(_commits(log))
    if not commits:
        return False
    own = _header_of(database)
    if own is None or own.journal_mode != _WAL_MODE:
        return True
    if logged := [it.header for it in commits if it.header]:
        if not any(own.stamp in (it.stamp, it.previous_stamp) for it in logged):
            return True
        if any(it.stamp != own.stamp for it in logged):
            return False  # The log's first write replaced this file's stamp.
        # SQLite adds at most one to this counter whenever it writes page 1.
        if logged[0].change_counter > own.change_counter + 1:
            return True
    # The log may be from an earlier release, which didn't stamp. But a file can't have grown
    # without a write to page 1, and its own log must leave it whole.
    if commits[0].header is None and all(it.pages > own.pages for it in commits):
        return True
    return not _is_whole_with_its_log(database)


def _header_of(database: Path) -> _Header | None:
    with contextlib.suppress(FileNotFoundError, struct.error), database.open("rb") as file:
        return _Header(*_DATABASE_HEADER.unpack(file.read(_DATABASE_HEADER.size)))
    return None


def _commits(log: Path) -> Iterator[_Commit]:
    # A frame that a crash cut short ends the log.
    with contextlib.suppress(FileNotFoundError, struct.error), log.open("rb") as file:
        magic, page_size, salt = _LOG_HEADER.unpack(file.read(_LOG_HEADER.size))
        if magic not in _LOG_MAGIC:
            return
        header = None
        while True:
            number, pages, frame_salt = _FRAME_HEADER.unpack(file.read(_FRAME_HEADER.size))
            page = file.read(page_size)
            # A log is reused from its start, and what is left of its last use has another salt.
            if frame_salt != salt or len(page) < page_size:
                return
            if number == 1:
                header = _Header(*_DATABASE_HEADER.unpack_from(page))
            if pages:  # only a transaction's last frame gives a size
                yield _Commit(pages, header)
                header = None


def _is_whole_with_its_log(database: Path) -> bool:
    try:
        with contextlib.closing(sqlite3.connect(reading_uri(database), uri=True)) as connection:
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.OperationalError:
        return True  # it can't be read just now, which opening it will report
    except sqlite3.DatabaseError:
        return False
