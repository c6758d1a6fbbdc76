"""Writing what rooms report to the records, in order, on a thread of its own."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from mazerace.wire.api import player_id
from mazerace.wire.to_client import Outcome
from mazerace_server.records.daily import claim_attempt
from mazerace_server.records.database import Database, RecordsError
from mazerace_server.records.saving import save_race
from mazerace_server.room.effects import NoteAttempts, SaveRace

log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, database: Database | None, save_seconds: float) -> None:
        self._database = database
        self._save_seconds = save_seconds
        self._writer = ThreadPoolExecutor(1, "records")

    def note_attempts(self, order: NoteAttempts) -> None:
        """If this fails, the attempt is claimed when the race is saved."""

        def write(database: Database) -> None:
            try:
                with database.writing() as connection:
                    for hashed in order.key_hashes:
                        claim_attempt(connection, order.race_id, order.day, player_id(hashed))
            except RecordsError as error:
                log.error("the start of race %s was not saved: %s", order.race_id, error)

        if self._database and order.key_hashes:
            self._writer.submit(write, self._database)

    async def save(self, order: SaveRace) -> list[Outcome] | None:
        """The race's outcomes once it is on disk, or None if it isn't."""
        race_id, finished_at, database = order.race_id, datetime.now(UTC), self._database
        if database is None:
            return None

        def write() -> list[Outcome]:
            with database.writing() as connection:
                return save_race(connection, order, finished_at)

        job = self._writer.submit(write)
        # A job that is still queued at the deadline is withdrawn. One that has begun is
        # awaited, so that what the players are told is true.
        deadline = asyncio.get_running_loop().call_later(self._save_seconds, job.cancel)
        done = asyncio.wrap_future(job)
        try:
            await asyncio.wait([done])
            if not done.cancelled():
                return done.result()
            log.error("race %s was not saved: the records are too far behind", race_id)
        except RecordsError as error:
            log.error("race %s was not saved: %s", race_id, error)
        finally:
            deadline.cancel()
        return None

    def close(self) -> None:
        self._writer.shutdown(cancel_futures=True)
