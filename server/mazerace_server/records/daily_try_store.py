"""Answering rooms' questions about daily tries, whether or not the database is there."""

import contextlib
from datetime import date, timedelta
from functools import partial

import sqlalchemy as sa

from mazerace.wire.api import player_id
from mazerace.wire.to_client import Daily
from mazerace_server.records import daily
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.worker import DatabaseWorker
from mazerace_server.room.effects import CheckDailyTries, ReturnDailyTries


class DailyTryStore:
    def __init__(self, writer: DatabaseWorker, server: str | None) -> None:
        """`server` is the id of our lease, if we have one."""
        self._writer = writer
        self._server = server
        self._granted: dict[date, dict[str, str]] = {}
        """By day and player, the race that got their try here. The database may not know yet."""
        self._to_return: list[ReturnDailyTries] = []

    async def check(self, order: CheckDailyTries) -> dict[int, Daily]:
        """By seat. With the database away, only a try that was promised counts."""
        day = order.day
        players = {seat: player_id(it) for seat, it in order.key_hashes.items()}
        await self.store_returns()
        try:
            # A look-up goes to the writer too, so that it comes after the writes asked before it.
            ask = self._writer.write if order.race_id else self._writer.read
            answers = await ask(partial(self._ask, order, players))
        except RecordsError:
            answers = {seat: Daily(day, seat in order.promised, streak=0) for seat in players}
        self._granted = {it: who for it, who in self._granted.items() if day - it <= timedelta(1)}
        granted = self._granted.setdefault(day, {})
        for seat, player in players.items():
            if granted.get(player, order.race_id) != order.race_id:
                answers[seat] = Daily(day, False, answers[seat].streak)
            elif order.race_id and answers[seat].counts:
                granted[player] = order.race_id
        return answers

    def give_back(self, order: ReturnDailyTries) -> None:
        """Call once every claim for that race has been answered."""
        kept = set(map(player_id, order.kept_key_hashes))
        for granted in self._granted.values():
            for player, race_id in list(granted.items()):
                if race_id == order.race_id and player not in kept:
                    del granted[player]
        self._to_return.append(order)

    async def store_returns(self) -> None:
        """What the database doesn't take is kept for the next call."""
        orders = self._to_return[:]

        def write(connection: sa.Connection) -> None:
            for order in orders:
                kept = list(map(player_id, order.kept_key_hashes))
                daily.give_back_tries(connection, order.race_id, kept)

        if orders:
            with contextlib.suppress(RecordsError):
                await self._writer.write(write)
                self._to_return = [it for it in self._to_return if it not in orders]

    def _ask(
        self, order: CheckDailyTries, players: dict[int, str], connection: sa.Connection
    ) -> dict[int, Daily]:
        answers, day = {}, order.day
        # In order of player, so that two servers can't wait for each other's rows.
        for seat, player in sorted(players.items(), key=lambda pair: pair[1]):
            if order.race_id and player not in self._granted.get(day, {}):
                daily.claim_try(connection, order.race_id, day, player, self._server)
            counts = daily.first_try(connection, day, player) == order.race_id
            answers[seat] = Daily(day, counts, daily.streaks(connection, day, player)[0])
        return answers
