"""Writing what rooms report to the records, in order."""

import contextlib
import logging
from collections.abc import Callable
from datetime import UTC, datetime

import sqlalchemy as sa

from mazerace.racing.review import Review
from mazerace.wire.api import player_id
from mazerace.wire.to_client import Daily, Outcome
from mazerace_server.metrics import Metrics
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.daily import claim_attempt, first_attempt, streaks
from mazerace_server.records.lane import Lane
from mazerace_server.records.saving import save_race
from mazerace_server.room.effects import NoteAttempts, SaveRace, TellDaily

log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, lane: Lane | None, metrics: Metrics, server: str | None) -> None:
        """`server` is the id of our lease, if we have one."""
        self._lane = lane
        self._metrics = metrics
        self._server = server

    async def note_attempts(self, order: NoteAttempts) -> None:
        """If this fails, the attempt is claimed when the race is saved."""

        def write(connection: sa.Connection) -> None:
            for player in sorted(map(player_id, order.key_hashes)):
                claim_attempt(connection, order.race_id, order.day, player, self._server)

        try:
            if self._lane and order.key_hashes:
                await self._lane.write(write)
        except RecordsError as error:
            self._failed(f"the start of race {order.race_id}", error)

    async def prospects(self, order: TellDaily) -> dict[int, Daily]:
        """By seat. Asked in line with the writes, so that an attempt just begun is known of."""
        day = order.day
        told = dict.fromkeys(order.key_hashes, Daily(day, counts=False, streak=0))

        def read(connection: sa.Connection) -> dict[int, Daily]:
            players = {seat: player_id(it) for seat, it in order.key_hashes.items() if it}
            return {
                seat: Daily(
                    day, not first_attempt(connection, day, it), streaks(connection, day, it)[0]
                )
                for seat, it in players.items()
            }

        if self._lane and any(order.key_hashes.values()):
            with contextlib.suppress(RecordsError):
                told |= await self._lane.read(read)
        return told

    async def save(
        self,
        order: SaveRace,
        reviews: dict[int, Review],
        store_room: Callable[[sa.Connection], None] | None,
    ) -> list[Outcome] | None:
        """The race's outcomes once it is on disk, or None if it isn't. Raises NotOurs."""
        finished_at = datetime.now(UTC)

        def write(connection: sa.Connection) -> list[Outcome]:
            if store_room:
                store_room(connection)
            return save_race(connection, order, reviews, finished_at)

        try:
            return await self._lane.write(write) if self._lane else None
        except RecordsError as error:
            self._failed(f"race {order.race_id}", error)
            return None

    def _failed(self, what: str, error: RecordsError) -> None:
        self._metrics.failed_writes.inc()
        log.error("%s was not saved: %s", what, error)
