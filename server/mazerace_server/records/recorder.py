"""Writing what rooms report to the records, in order, on a thread of its own."""

import asyncio
import contextlib
import logging
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from mazerace.racing.review import Review
from mazerace.wire.api import player_id
from mazerace.wire.to_client import Daily, Outcome
from mazerace_server.records.daily import claim_attempt, first_attempt, streaks
from mazerace_server.records.database import Database, RecordsError
from mazerace_server.records.saving import save_race
from mazerace_server.room.effects import NoteAttempts, SaveRace, TellDaily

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

    async def prospects(self, order: TellDaily) -> dict[int, Daily]:
        """By seat. Asked in line with the writes, so that an attempt just begun is known of."""
        day, database = order.day, self._database
        told = dict.fromkeys(order.key_hashes, Daily(day, counts=False, streak=0))

        def read(database: Database) -> None:
            with contextlib.suppress(RecordsError), database.reading() as connection:
                for seat, hashed in order.key_hashes.items():
                    if hashed:
                        is_first = not first_attempt(connection, day, player := player_id(hashed))
                        told[seat] = Daily(day, is_first, streaks(connection, day, player)[0])

        if database and any(order.key_hashes.values()):
            await asyncio.wrap_future(self._writer.submit(read, database))
        return told

    async def save(self, order: SaveRace, reviews: dict[int, Review]) -> list[Outcome] | None:
        """The race's outcomes once it is on disk, or None if it isn't."""
        race_id, finished_at, database = order.race_id, datetime.now(UTC), self._database
        if database is None:
            return None

        def write() -> list[Outcome]:
            with database.writing() as connection:
                return save_race(connection, order, reviews, finished_at)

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
