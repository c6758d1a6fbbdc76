"""Which servers are alive. Each renews one lease, by the database's clock."""

from typing import NamedTuple

import sqlalchemy as sa

from mazerace_server.records.schema import daily_starts, servers
from mazerace_server.records.sql import clock, upsert


class Peer(NamedTuple):
    id: str
    """New for each process, and known only to those who can read the database."""
    address: str


def renew(connection: sa.Connection, server: Peer, seconds: float) -> None:
    lease = {"expires_at": clock(connection) + seconds}
    insert = upsert(connection, servers).values(server._asdict() | lease)
    connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=lease))


def alive(connection: sa.Connection) -> list[Peer]:
    leased = sa.select(servers.c.id, servers.c.address)
    rows = connection.execute(leased.where(servers.c.expires_at > clock(connection)))
    return [Peer(*row) for row in rows]


def end_at(connection: sa.Connection, address: str) -> None:
    """For a server that is stopping, or one that has just taken the address of a dead one."""
    _end(connection, servers.c.address == address)


def end_expired(connection: sa.Connection) -> None:
    _end(connection, servers.c.expires_at <= clock(connection))


def _end(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    """Delete these leases. Their servers' races don't count, so give back the daily tries."""
    connection.execute(sa.delete(servers).where(which))
    runner = daily_starts.c.server
    is_void = runner.is_not(None) & runner.not_in(sa.select(servers.c.id))
    connection.execute(sa.delete(daily_starts).where(is_void))
