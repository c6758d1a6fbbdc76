"""In a daily room: telling each player whether their next try counts, and keeping to that.

A try is claimed in the records during the countdown, and the race waits for the answer. So the last
thing that a player is told before the start is what happens.
"""

from datetime import date

from mazerace.settings.grouped import DailyMaze
from mazerace.wire.to_client import Daily
from mazerace_server.room.effects import CheckDailyTries, Outbox, ReturnDailyTries
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.setup import Setup


class DailyTries:
    def __init__(self, setup: Setup, outbox: Outbox) -> None:
        self._setup = setup
        self._outbox = outbox
        self._told: dict[int, Daily] = {}
        self._claims: dict[int, bool | None] = {}
        """For the current race, by seat: whether the try counts, or None until that is known."""

    @property
    def are_claims_answered(self) -> bool:
        return None not in self._claims.values()

    def counting(self) -> frozenset[int]:
        return frozenset(who for who, counts in self._claims.items() if counts)

    def tell(self, seats: list[Seat]) -> None:
        """Look up what the next race means for these players."""
        if daily := self._setup.daily:
            for seat in seats:
                if seat.id in self._claims and seat.id in self._told:
                    self._outbox.tell(seat.id, self._told[seat.id])
            self._check(daily, [seat for seat in seats if seat.id not in self._claims], None)

    def claim(self, race_id: str, seats: list[Seat]) -> None:
        """Claim the try of everybody who has not been told that this race is practice."""
        if daily := self._setup.daily:
            seats = [seat for seat in seats if seat.id not in self._claims]
            for seat in seats:
                told = self._told.get(seat.id)
                self._claims[seat.id] = False if told and not told.counts else None
            self._check(daily, [seat for seat in seats if self._claims[seat.id] is None], race_id)

    def note_answers(self, order: CheckDailyTries, answers: dict[int, Daily]) -> bool:
        """Returns whether a player who was told that their try counts has now heard otherwise."""
        is_promise_broken = False
        for who, daily in answers.items():
            if order.race_id and who in self._claims and self._claims[who] is None:
                self._claims[who] = daily.counts
                is_promise_broken |= who in order.promised and not daily.counts
                self._send(who, daily)
            elif not order.race_id and who not in self._claims and self._is_current(order.day):
                self._send(who, daily)
        return is_promise_broken

    def note_start(self, race_id: str, key_hashes: dict[int, str]) -> None:
        """Give back the tries of those who went away during the countdown."""
        if not self.counting() <= key_hashes.keys():
            self._outbox.add(ReturnDailyTries(race_id, list(key_hashes.values())))
        self._claims = {who: counts for who, counts in self._claims.items() if who in key_hashes}

    def note_end(self) -> None:
        for who in self.counting():
            self._told[who] = Daily(self._told[who].day, False, self._told[who].streak)
        self._claims = {}

    def cancel(self, race_id: str) -> None:
        if any(counts is not False for counts in self._claims.values()):
            self._outbox.add(ReturnDailyTries(race_id, []))
        self._claims = {}

    def forget(self, seats: list[Seat]) -> None:
        """What these players were told no longer holds."""
        for seat in seats:
            self._told.pop(seat.id, None)

    def _is_current(self, day: date) -> bool:
        return self._setup.daily is not None and self._setup.daily.day == day

    def _check(self, daily: DailyMaze, seats: list[Seat], race_id: str | None) -> None:
        day, is_practice = daily.day, daily.is_practice
        keys = {it.id: it.records_key for it in seats if it.records_key and not is_practice}
        promised = frozenset(who for who in keys if who in self._told and self._told[who].counts)
        order = CheckDailyTries(day, keys, race_id, promised)
        practising = {
            it.id: Daily(day, counts=False, streak=0) for it in seats if it.id not in keys
        }
        self.note_answers(order, practising)
        if keys:
            self._outbox.add(order)

    def _send(self, who: int, daily: Daily) -> None:
        self._told[who] = daily
        self._outbox.tell(who, daily)
