"""The log of what operators have decided, from which running servers learn of it."""

import sqlalchemy as sa

from mazerace_server.records.schema import rulings
from mazerace_server.room.rulings import Ruling, RulingKind


def add_ruling(connection: sa.Connection, kind: RulingKind, subject: str) -> Ruling:
    # A sequence could commit its numbers out of order, and a server would then miss one.
    latest = connection.scalar(sa.select(sa.func.max(rulings.c.number))) or 0
    ruling = Ruling(latest + 1, kind, subject)
    connection.execute(sa.insert(rulings), ruling._asdict() | {"kind": kind.value})
    return ruling


def rulings_after(connection: sa.Connection, number: int) -> list[Ruling]:
    later = sa.select(rulings).where(rulings.c.number > number).order_by(rulings.c.number)
    return [Ruling(it.number, RulingKind(it.kind), it.subject) for it in connection.execute(later)]
