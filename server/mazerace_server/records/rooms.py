"""Stored rooms. Each names its owner and an epoch, and only that tenure can write to it."""

import zlib
from typing import NamedTuple

import sqlalchemy as sa

from mazerace_server.records.leases import Peer
from mazerace_server.records.schema import rooms, servers
from mazerace_server.records.sql import clock, upsert

ABANDONED_SECONDS = 3600
PERMANENT_UNUSED_DAYS = 90


class Tenure(NamedTuple):
    code: str
    owner: str
    epoch: int


class Entry(NamedTuple):
    snapshot: bytes
    listing: str | None
    """Its line in the public list, if it has one."""
    is_public: bool
    is_permanent: bool


class Whereabouts(NamedTuple):
    epoch: int
    is_public: bool
    owner: Peer | None
    """None if it was let go, or its owner's lease has been ended."""
    is_owner_alive: bool


class NotOurs(Exception):
    """Another server has the room now, or it is gone."""


def insert(connection: sa.Connection, tenure: Tenure, entry: Entry) -> None:
    """Safe to repeat, since a commit can succeed unheard. Raises NotOurs."""
    row = tenure._asdict() | _columns(connection, entry)
    new = upsert(connection, rooms).values(row).on_conflict_do_nothing().returning(rooms.c.code)
    if connection.execute(new).first() is None:
        update(connection, tenure, entry)


def update(connection: sa.Connection, tenure: Tenure, entry: Entry) -> None:
    """Raises NotOurs."""
    change = sa.update(rooms).where(_under(tenure)).values(_columns(connection, entry))
    if not connection.execute(change).rowcount:
        raise NotOurs


def release(connection: sa.Connection, tenure: Tenure) -> None:
    connection.execute(sa.update(rooms).where(_under(tenure)).values(owner=None))


def delete(connection: sa.Connection, tenure: Tenure) -> None:
    connection.execute(sa.delete(rooms).where(_under(tenure)))


def find(connection: sa.Connection, code: str) -> Whereabouts | None:
    columns = rooms.c.epoch, rooms.c.is_public, servers.c.id, servers.c.address
    query = sa.select(*columns, servers.c.expires_at).where(rooms.c.code == code)
    row = connection.execute(query.outerjoin(servers, servers.c.id == rooms.c.owner)).first()
    if row is None:
        return None
    owner = Peer(row.id, row.address) if row.id else None
    is_alive = owner is not None and row.expires_at > clock(connection)
    return Whereabouts(row.epoch, row.is_public, owner, is_alive)


def claim(connection: sa.Connection, tenure: Tenure) -> bytes:
    """Begin the tenure that follows the present one, and return the snapshot. Raises NotOurs."""
    others = servers.c.id != tenure.owner
    alive = sa.select(servers.c.id).where(others, servers.c.expires_at > clock(connection))
    is_free = rooms.c.owner.is_(None) | rooms.c.owner.not_in(alive)
    previous = (rooms.c.code == tenure.code) & (rooms.c.epoch == tenure.epoch - 1)
    change = sa.update(rooms).where(previous, is_free).values(tenure._asdict())
    deflated: bytes | None = connection.scalar(change.returning(rooms.c.snapshot))
    if deflated is None:
        raise NotOurs
    return deflated


def owned_by(connection: sa.Connection, owner: str) -> set[str]:
    return set(connection.scalars(sa.select(rooms.c.code).where(rooms.c.owner == owner)))


def listings(connection: sa.Connection, apart_from: str) -> list[str]:
    """Of the public rooms on other live servers."""
    others = servers.c.id != apart_from, servers.c.expires_at > clock(connection)
    listed = sa.select(rooms.c.listing).join(servers, servers.c.id == rooms.c.owner)
    return list(connection.scalars(listed.where(rooms.c.listing.is_not(None), *others)))


def count_permanent(connection: sa.Connection) -> int:
    return connection.execute(sa.select(sa.func.count()).where(rooms.c.is_permanent)).scalar_one()


def remove_unused(connection: sa.Connection) -> None:
    now, ownerless = clock(connection), ~sa.exists().where(servers.c.id == rooms.c.owner)
    lasts = sa.case((rooms.c.is_permanent, PERMANENT_UNUSED_DAYS * 86400), else_=ABANDONED_SECONDS)
    connection.execute(sa.delete(rooms).where(ownerless, rooms.c.stored_at < now - lasts))


def _under(tenure: Tenure) -> sa.ColumnElement[bool]:
    return sa.and_(*(rooms.c[name] == value for name, value in tenure._asdict().items()))


def _columns(connection: sa.Connection, entry: Entry) -> dict[str, object]:
    deflated = zlib.compress(entry.snapshot, 1)
    return entry._asdict() | {"snapshot": deflated, "stored_at": clock(connection)}
