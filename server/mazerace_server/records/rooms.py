"""Stored rooms. Only the server that last claimed a room can write it; `epoch` counts claims."""

import logging
import zlib
from typing import NamedTuple

import sqlalchemy as sa
from msgspec import Struct

from mazerace_server.records.leases import Peer
from mazerace_server.records.schema import rooms, servers
from mazerace_server.records.sql import clock, upsert

log = logging.getLogger(__name__)

KEPT_SECONDS = 3600
PERMANENT_KEPT_DAYS = 90
COUNT_UNUSED_EVERY = 600


class RoomClaim(Struct, frozen=True):
    code: str
    server: str
    epoch: int


class RoomRow(Struct, frozen=True):
    snapshot: bytes
    listing: str | None
    """Its line in the public list, if it has one."""
    is_public: bool
    is_permanent: bool


class RoomLocation(NamedTuple):
    epoch: int
    is_public: bool
    server: Peer | None
    """None if the room was released, or its server's lease has been ended."""
    is_server_alive: bool


class NotOurs(Exception):
    """Another server has the room now, or it is gone."""


class RoomWrite(Struct, frozen=True):
    claim: RoomClaim
    row: RoomRow | None
    """None deletes the room."""
    is_first: bool = False
    """Only a first write inserts. A later one could bring back a room that has been deleted."""
    releases: bool = False
    """Leave the room to whichever server is next asked for it."""

    def apply(self, connection: sa.Connection) -> None:
        """Safe to repeat, since a commit can succeed without our hearing. Raises NotOurs."""
        claim, row = self.claim, self.row
        if row is None:
            connection.execute(sa.delete(rooms).where(_claimed_by(claim)))
            return
        now = clock(connection)
        values = {
            "owner": None if self.releases else claim.server,
            "snapshot": zlib.compress(row.snapshot, 1),
            "listing": row.listing,
            "is_public": row.is_public,
            "is_permanent": row.is_permanent,
            "stored_at": now,
            "counted_at": now,
            "unused_seconds": 0,
        }
        if self.is_first:
            new = upsert(connection, rooms).values(code=claim.code, epoch=claim.epoch, **values)
            if connection.execute(new.on_conflict_do_nothing().returning(rooms.c.code)).first():
                return
        change = sa.update(rooms).where(_claimed_by(claim)).values(values)
        if not connection.execute(change).rowcount:
            raise NotOurs


def lock(connection: sa.Connection, claim: RoomClaim) -> None:
    """Raises DBAPIError at once if another transaction has the room's row locked."""
    connection.execute(
        sa.select(rooms.c.code).where(_claimed_by(claim)).with_for_update(nowait=True)
    )


def release(connection: sa.Connection, claim: RoomClaim) -> None:
    connection.execute(sa.update(rooms).where(_claimed_by(claim)).values(owner=None))


def find(connection: sa.Connection, code: str) -> RoomLocation | None:
    columns = rooms.c.epoch, rooms.c.is_public, servers.c.id, servers.c.address
    query = sa.select(*columns, servers.c.expires_at).where(rooms.c.code == code)
    row = connection.execute(query.outerjoin(servers, servers.c.id == rooms.c.owner)).first()
    if row is None:
        return None
    server = Peer(row.id, row.address) if row.id else None
    is_alive = server is not None and row.expires_at > clock(connection)
    return RoomLocation(row.epoch, row.is_public, server, is_alive)


def take(connection: sa.Connection, claim: RoomClaim) -> tuple[bytes, float]:
    """Begin the next epoch. Returns the snapshot, and its age in seconds. Raises NotOurs."""
    now = clock(connection)
    alive = sa.select(servers.c.id).where(servers.c.id != claim.server, servers.c.expires_at > now)
    is_free = rooms.c.owner.is_(None) | rooms.c.owner.not_in(alive)
    previous = (rooms.c.code == claim.code) & (rooms.c.epoch == claim.epoch - 1)
    change = sa.update(rooms).where(previous, is_free).values(owner=claim.server, epoch=claim.epoch)
    row = connection.execute(change.returning(rooms.c.snapshot, rooms.c.stored_at)).first()
    if row is None:
        raise NotOurs
    return row.snapshot, now - row.stored_at


def owned_by(connection: sa.Connection, server: str) -> set[str]:
    return set(connection.scalars(sa.select(rooms.c.code).where(rooms.c.owner == server)))


def listings(connection: sa.Connection, apart_from: str) -> list[tuple[Peer, str]]:
    """Of the public rooms on other live servers."""
    others = servers.c.id != apart_from, servers.c.expires_at > clock(connection)
    columns = servers.c.id, servers.c.address, rooms.c.listing
    listed = sa.select(*columns).join_from(rooms, servers, servers.c.id == rooms.c.owner)
    rows = connection.execute(listed.where(rooms.c.listing.is_not(None), *others))
    return [(Peer(row.id, row.address), row.listing) for row in rows]


def count_permanent(connection: sa.Connection) -> int:
    return connection.execute(sa.select(sa.func.count()).where(rooms.c.is_permanent)).scalar_one()


def remove_unused(connection: sa.Connection) -> None:
    """Call every COUNT_UNUSED_EVERY seconds.

    Each call adds at most that long to a room's disuse. So neither a clock that jumps ahead nor
    a server that stays off for a holiday removes a room.
    """
    now, is_closed = clock(connection), ~sa.exists().where(servers.c.id == rooms.c.owner)
    gap = now - sa.func.coalesce(rooms.c.counted_at, rooms.c.stored_at)
    longest = connection.scalar(sa.select(sa.func.max(gap)).where(is_closed)) or 0
    if longest > 86400:
        log.warning(
            "the clock has moved %.0f days since rooms were checked: that isn't counted as disuse",
            longest / 86400,
        )
    counted = sa.case((gap < 0, 0), (gap > COUNT_UNUSED_EVERY, COUNT_UNUSED_EVERY), else_=gap)
    unused = sa.func.coalesce(rooms.c.unused_seconds, 0) + counted
    connection.execute(
        sa.update(rooms).where(is_closed).values(unused_seconds=unused, counted_at=now)
    )
    lasts = sa.case((rooms.c.is_permanent, PERMANENT_KEPT_DAYS * 86400), else_=KEPT_SECONDS)
    expired = sa.delete(rooms).where(is_closed, rooms.c.unused_seconds > lasts)
    removed = connection.execute(expired.returning(rooms.c.code, rooms.c.is_permanent))
    for code, is_permanent in removed:
        if is_permanent:
            log.warning("room %s: removed after %d days without use", code, PERMANENT_KEPT_DAYS)


def _claimed_by(claim: RoomClaim) -> sa.ColumnElement[bool]:
    is_same_epoch = (rooms.c.code == claim.code) & (rooms.c.epoch == claim.epoch)
    return is_same_epoch & (rooms.c.owner == claim.server)
