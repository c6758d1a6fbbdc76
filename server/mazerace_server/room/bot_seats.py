"""The room's own bots: seated while somebody is there to race them, within a server's caps."""

import math
from typing import Self

from mazerace.bots.levels import LevelName, line_up
from mazerace.racing.settings import Settings
from mazerace.wire.to_client import Notice
from mazerace_server.room.effects import Effect, Send
from mazerace_server.room.seats import Seats

_FEWER = Notice("fewer_bots", "The server has no more bots to spare, so this room has fewer.")


class Quota:
    """So many bots, which may also count against a larger quota."""

    def __init__(self, most: float = math.inf, within: Self | None = None) -> None:
        self.held = 0
        self._most = most
        self._within = within

    @property
    def spare(self) -> float:
        return min(self._most - self.held, self._within.spare if self._within else math.inf)

    def change(self, by: int) -> None:
        self.held += by
        if self._within:
            self._within.change(by)


class BotSeats:
    def __init__(self, seats: Seats, quota: Quota, level: LevelName | None) -> None:
        self._level = level
        self._seats = seats
        self._quota = Quota(within=quota)
        self._is_short = False

    def arrange(self, settings: Settings, *, in_race: bool) -> list[Effect] | None:
        """Seat and unseat bots to suit the settings and the people. None if nothing changed."""
        seats, seated = self._seats, self._seats.bots()
        has_company = len(seats.by_id) > len(seated)
        wanted = min(settings.bots, settings.max_racers - len(seats.racers())) * has_company
        granted = int(min(wanted, self._quota.held + self._quota.spare))
        was_short, self._is_short = self._is_short, granted < wanted
        news: list[Effect] = [Send(seats.connected, _FEWER)] * (self._is_short > was_short)
        number = min(granted, len(seated)) if in_race else granted
        self._quota.change(number - self._quota.held)
        staying = seated[:number] if settings.bot_level == self._level else []
        self._level = settings.bot_level
        for seat in seated[len(staying) :]:
            seats.release(seat)
        missing = line_up(number, self._level)
        for seat in staying:
            if seat.level in missing:
                missing.remove(seat.level)
        for level in missing[: number - len(staying)]:
            seats.add_bot(level)
        return news if news or seats.bots() != seated else None

    def close(self) -> None:
        for seat in self._seats.bots():
            self._seats.release(seat)
        self._quota.change(-self._quota.held)
