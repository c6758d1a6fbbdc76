"""The two things that SQLite and PostgreSQL spell differently."""

from typing import TYPE_CHECKING

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

_CLOCKS = {
    "sqlite": "SELECT (julianday('now') - julianday('1970-01-01')) * 86400",
    "postgresql": "SELECT extract(epoch FROM clock_timestamp())",
}


def upsert(connection: sa.Connection, table: sa.Table) -> "sqlite.Insert | postgresql.Insert":
    """An insert that can be told what to do on a conflict."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # It is slow to import, and a game waits for that.

    return postgresql.insert(table)


def clock(connection: sa.Connection) -> float:
    """The database's time in seconds, so that servers' own clocks needn't agree."""
    return float(connection.exec_driver_sql(_CLOCKS[connection.dialect.name]).scalar_one())
