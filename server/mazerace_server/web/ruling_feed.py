"""Learning what an operator has ruled. It is kept in memory, so it holds with the database away."""

import asyncio
import contextlib
from collections.abc import Callable

import sqlalchemy as sa

from mazerace_server.records.backend import RecordsError
from mazerace_server.records.moderation import hidden_likenesses
from mazerace_server.records.rulings import rulings_after
from mazerace_server.records.worker import DatabaseWorker
from mazerace_server.room.rulings import Ruling
from mazerace_server.web.name_mask import NameMask

_ANSWER_WAITS_SECONDS = 0.25


class RulingFeed:
    def __init__(self, reader: DatabaseWorker | None) -> None:
        self.mask = NameMask()
        self.rulings: list[Ruling] = []
        """All of them, so each one's number is its place in this list, counted from 1."""
        self.on_new_rulings: Callable[[], None] = lambda: None
        self._reader = reader
        self._is_database_away = False

    async def load(self) -> None:
        """Raises RecordsError."""
        if self._reader:
            self.rulings, self.mask.hidden = await self._reader.read(_read_all)

    async def refresh(self) -> None:
        if self._reader is None:
            return
        known = len(self.rulings)
        try:
            if await self._reader.read(lambda connection: rulings_after(connection, known)):
                rulings, hidden = await self._reader.read(_read_all)
                if len(rulings) > len(self.rulings):
                    self.rulings, self.mask.hidden = rulings, hidden
                    self.on_new_rulings()
        except RecordsError:
            self._is_database_away = True
        else:
            self._is_database_away = False

    async def refresh_briefly(self) -> None:
        """Call before answering a request. It gives up soon, so a slow database blocks no room."""
        if not self._is_database_away:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.refresh(), _ANSWER_WAITS_SECONDS)


def _read_all(connection: sa.Connection) -> tuple[list[Ruling], frozenset[str]]:
    return rulings_after(connection, 0), hidden_likenesses(connection)
