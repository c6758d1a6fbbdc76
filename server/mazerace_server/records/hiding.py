"""Names that an operator has hidden. They stay as stored, and are masked as they are read."""

from collections.abc import Collection
from typing import TypeVar

import msgspec
import sqlalchemy as sa

from mazerace.names import likeness
from mazerace.racing.replay import read_replay
from mazerace.racing.run import Standing
from mazerace.wire.api import RaceEntry, RatingEntry
from mazerace.wire.to_client import CupRow
from mazerace_server.records.schema import hidden_names

HIDDEN = "Hidden name"

Named = TypeVar("Named", RaceEntry, RatingEntry, Standing, CupRow)


class Mask:
    def __init__(self, connection: sa.Connection | None) -> None:
        """Without a database, it hides nothing."""
        names = connection.scalars(sa.select(hidden_names.c.name)) if connection else ()
        self._hidden = set(names)

    def __call__(self, entry: Named) -> Named:
        return msgspec.structs.replace(entry, name=HIDDEN) if self.hides(entry.name) else entry

    def hides(self, name: str) -> bool:
        return bool(self._hidden) and likeness(name) in self._hidden


def renamed(replay_file: bytes, seats: Collection[int], name: str) -> bytes:
    """It still verifies, since runs and standings change together."""
    replay, replace = read_replay(replay_file), msgspec.structs.replace
    runs = [replace(it, name=name) if it.id in seats else it for it in replay.runs]
    standings = [replace(it, name=name) if it.id in seats else it for it in replay.standings]
    return replace(replay, runs=runs, standings=standings).encode()
