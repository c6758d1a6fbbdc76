"""The two things that SQLite and PostgreSQL spell differently."""

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

_CLOCKS = {
    "sqlite": "SELECT (julianday('now') - julianday('1970-01-01')) * 86400",
    "postgresql": "SELECT extract(epoch FROM clock_timestamp())",
}


def upsert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that can be told what to do on a conflict."""
    is_sqlite = connection.dialect.name == "sqlite"
    return sqlite.insert(table) if is_sqlite else postgresql.insert(table)


def clock(connection: sa.Connection) -> float:
    """The database's time in seconds, so that servers' own clocks needn't agree."""
    return float(connection.exec_driver_sql(_CLOCKS[connection.dialect.name]).scalar_one())
