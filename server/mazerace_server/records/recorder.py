"""Writing what rooms report to the records, in order, on a thread of its own."""

import asyncio
import logging
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime
from weakref import WeakValueDictionary

from mazerace.racing.race import Race
from mazerace.racing.replay import Replay
from mazerace.wire.to_client import Outcome
from mazerace_server.records.database import Database, RecordsError
from mazerace_server.records.saving import save_race
from mazerace_server.room.effects import NoteAttempts, SaveRace

log = logging.getLogger(__name__)


class Recorder:
    def __init__(self, database: Database | None, save_seconds: float) -> None:
        self._database = database
        self._save_seconds = save_seconds
        self._writer = ThreadPoolExecutor(1, "records")
        self._first_attempts: WeakValueDictionary[tuple[date | None, str], Race]
        self._first_attempts = WeakValueDictionary()

    def note_attempts(self, order: NoteAttempts) -> None:
        """Remembered for as long as the race is, by when the database knows."""
        for key_hash in order.key_hashes.values():
            self._first_attempts.setdefault((order.race.course.day, key_hash), order.race)

    async def save(self, order: SaveRace) -> tuple[str, list[Outcome] | None]:
        """The race's new id, and its outcomes once it is on disk; None for those if it isn't."""
        race_id, finished_at, database = secrets.token_hex(8), datetime.now(UTC), self._database
        if database is None:
            return race_id, None

        race = order.race
        second_attempts = {
            seat
            for seat, key_hash in order.key_hashes.items()
            if self._first_attempts.get((race.course.day, key_hash), race) is not race
        }

        def write() -> list[Outcome]:
            replay = Replay.of(race, race_id, finished_at)
            with database.writing() as connection:
                return save_race(
                    connection, replay, race.settings, order.key_hashes, second_attempts
                )

        job = self._writer.submit(write)
        # A job that is still queued at the deadline is withdrawn. One that has begun is
        # awaited, so that what the players are told is true.
        deadline = asyncio.get_running_loop().call_later(self._save_seconds, job.cancel)
        done = asyncio.wrap_future(job)
        try:
            await asyncio.wait([done])
            if not done.cancelled():
                return race_id, done.result()
            log.error("race %s was not saved: the records are too far behind", race_id)
        except RecordsError as error:
            log.error("race %s was not saved: %s", race_id, error)
        finally:
            deadline.cancel()
        return race_id, None

    def close(self) -> None:
        self._writer.shutdown(cancel_futures=True)
