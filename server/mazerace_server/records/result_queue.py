"""Saving each result exactly once: at once or, if the database is away, when it is back."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import sqlalchemy as sa

from mazerace.wire.to_client import Outcome
from mazerace_server.metrics import Metrics
from mazerace_server.records.backend import DamagedRecords, RecordsError
from mazerace_server.records.finished_race import FinishedRace
from mazerace_server.records.rooms import NotOurs
from mazerace_server.records.saving import outcomes_of, save_race
from mazerace_server.records.waiting_files import WaitingFiles
from mazerace_server.records.worker import DatabaseWorker
from mazerace_server.room.effects import Unsaved

log = logging.getLogger(__name__)

OnSaved = Callable[[list[Outcome] | None], None]
"""Called when a race has stopped waiting: with None if the database refused it for good."""


@dataclass
class _Waiting:
    finished: FinishedRace
    has_file: bool
    on_saved: OnSaved = lambda outcomes: None


class ResultQueue:
    def __init__(
        self, writer: DatabaseWorker, files: WaitingFiles, most_waiting: int, metrics: Metrics
    ) -> None:
        self._writer = writer
        self._files = files
        self._most_waiting = most_waiting
        self._metrics = metrics
        self._waiting = {it.replay.race: _Waiting(it, has_file=True) for it in files.read_all()}
        """In the order that they ended, which ratings and streaks depend on."""
        self._adding = asyncio.Lock()
        self._saving = asyncio.Lock()
        metrics.watch("races_waiting", "Races waiting for the database", self._waiting.__len__)

    def waiting_race(self, race_id: str) -> FinishedRace | None:
        waiting = self._waiting.get(race_id)
        return waiting.finished if waiting else None

    async def save(self, finished: FinishedRace, on_saved: OnSaved) -> list[Outcome] | Unsaved:
        """Raises NotOurs if another server has taken the room, and so will run the race again."""
        race_id = finished.replay.race
        if not self._waiting:
            try:
                return await self._write(finished, is_announced=False)
            except RecordsError as error:
                log.error("race %s could not be saved yet: %s", race_id, error)
        async with self._adding:
            if len(self._waiting) >= self._most_waiting:
                log.error("race %s is lost: %d are waiting already", race_id, len(self._waiting))
                self._metrics.races.labels("no").inc()
                return Unsaved.LOST
            has_file = await asyncio.to_thread(self._files.write, finished)
            self._waiting[race_id] = _Waiting(finished, has_file, on_saved)
        return Unsaved.WAITING

    async def save_waiting(self) -> None:
        """Save as many as the database will take."""
        async with self._saving:
            while self._waiting:
                race_id, waiting = next(iter(self._waiting.items()))
                try:
                    outcomes = await self._write(waiting.finished, is_announced=True)
                except DamagedRecords as error:
                    # It must not hold up the others. Its file is tried again at the next start.
                    log.error("race %s is set aside: %s", race_id, error)
                    outcomes = None
                except RecordsError:
                    return
                else:
                    log.info("race %s has been saved after waiting", race_id)
                    await asyncio.to_thread(self._files.remove, waiting.finished)
                del self._waiting[race_id]
                waiting.on_saved(outcomes)

    async def close(self) -> None:
        await self.save_waiting()
        kept = sum(it.has_file or self._files.write(it.finished) for it in self._waiting.values())
        if self._waiting:
            log.error(
                "of %d unsaved races, %d are kept for the next start", len(self._waiting), kept
            )

    async def _write(self, finished: FinishedRace, *, is_announced: bool) -> list[Outcome]:
        try:
            outcomes = await self._writer.write(
                partial(save_with_room, finished, is_announced=is_announced)
            )
        except RecordsError:
            self._metrics.failed_writes.inc()
            raise
        self._metrics.races.labels("yes").inc()
        return outcomes


def save_with_room(
    finished: FinishedRace, connection: sa.Connection, *, is_announced: bool
) -> list[Outcome]:
    if save_race(connection, finished) and finished.room:
        try:
            finished.room.apply(connection)
        except NotOurs:
            # A result that players have seen stands, even if their room has moved on without it.
            if not is_announced:
                raise
    return outcomes_of(connection, finished.replay.race)
