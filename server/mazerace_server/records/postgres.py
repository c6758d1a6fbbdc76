"""Records in PostgreSQL, which servers on many machines may share."""

import contextlib
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError

from mazerace_server.records.backend import RecordsError

_SCHEMES = ("postgresql", "postgres", "postgresql+psycopg")
_BAD_URL = (
    "A database is a file, or a URL like postgresql://user@host:5432/name, "
    "with any @ in a password written as %40."
)
_OPENING_LOCK = int.from_bytes(b"mazerace")
_CONNECTING = {"connect_timeout": "3", "tcp_user_timeout": "5000", "client_encoding": "utf8"}
# A server that freezes in a transaction must lose its locks before it loses its lease.
_SESSION = """
    SET idle_in_transaction_session_timeout = '5s';
    SET statement_timeout = '5s';
    SET timezone = 'UTC'
"""
_NO_TIME_LIMITS = """
    SET LOCAL idle_in_transaction_session_timeout = 0;
    SET LOCAL statement_timeout = 0
"""


class Postgres:
    def __init__(self, address: str) -> None:
        url = _parsed(address)
        self._passwords = [*url.normalized_query.get("password", ()), url.password]
        self.name = str(sa.URL.create("postgresql", None, None, url.host, url.port, url.database))
        url = url.set(drivername="postgresql+psycopg", query=_CONNECTING | dict(url.query))
        try:
            self.engine = sa.create_engine(url, pool_pre_ping=True, hide_parameters=True)
        except ArgumentError:
            raise RecordsError(_BAD_URL) from None
        except ImportError:
            raise RecordsError(
                "PostgreSQL needs Maze Race's postgres extra: pip install '.[postgres]' in a clone."
            ) from None
        sa.event.listen(self.engine, "connect", _configure)

    @contextlib.contextmanager
    def opening(self) -> Iterator[None]:
        with self.engine.begin() as connection:
            self.lift_time_limits(connection)
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_OPENING_LOCK)))
            yield

    def is_damaged(self, connection: sa.Connection, *, thoroughly: bool) -> bool:
        return False  # PostgreSQL checks each page as it reads it

    def make_private(self) -> None:
        """PostgreSQL looks after its own files."""

    def check_writable(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION READ WRITE")

    def begin_writing(self, connection: sa.Connection) -> None:
        """Rows are locked as they are written."""

    def empty_log(self, connection: sa.Connection) -> bool:
        return True  # PostgreSQL looks after its own log

    def lift_time_limits(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql(_NO_TIME_LIMITS)

    def without_secrets(self, text: str) -> str:
        for password in filter(None, self._passwords):
            text = text.replace(password, "***")
        return text

    def close(self) -> None:
        self.engine.dispose()


def _parsed(address: str) -> sa.URL:
    """No message quotes the address, for its password could be anywhere in a bad one."""
    with contextlib.suppress(ArgumentError, ValueError):
        url = sa.make_url(address)
        is_in_order = address.count("@") <= 1 and "=" not in f"{url.host}{url.database}"
        if url.drivername in _SCHEMES and is_in_order:
            return url
    raise RecordsError(_BAD_URL)


def _configure(connection: Any, _record: object) -> None:
    connection.execute(_SESSION)
    connection.commit()
