"""The room's own bots: seated while somebody is there to race them, within a server's caps."""

import math
from typing import Self

from mazerace.bots.levels import LevelName, line_up
from mazerace.settings.grouped import Settings
from mazerace.wire.to_client import Notice
from mazerace_server.room.effects import Outbox
from mazerace_server.room.members.roster import Roster

_FEWER = Notice("fewer_bots", "The server has no more bots to spare, so this room has fewer.")


class Quota:
    """A cap on a number of bots. They also count against the quota that this is `within`."""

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
    def __init__(
        self, roster: Roster, quota: Quota, level: LevelName | None, outbox: Outbox
    ) -> None:
        self._level = level
        self._roster = roster
        self._quota = Quota(within=quota)
        self._outbox = outbox
        self._is_short = False

    def arrange(self, settings: Settings, *, is_racing: bool) -> None:
        """Seat and unseat bots to suit the settings and the people."""
        roster, seated = self._roster, self._roster.bots()
        wanted = min(settings.rules.bots, settings.room.max_racers - len(roster.racers()))
        if not roster.audience:
            # Free the quota at once, so that whoever just left can have bots in their next room.
            self.release_quota()
            number = len(seated) if roster.players() else 0
        elif is_racing:
            number = min(wanted, len(seated))
            self._quota.change(number - self._quota.held)
        else:
            number = int(max(0, min(wanted, self._quota.held + self._quota.spare)))
            self._quota.change(number - self._quota.held)
            if number < wanted and not self._is_short:
                self._outbox.send(roster.audience, _FEWER)
            self._is_short = number < wanted
        self._seat_bots(number, settings.rules.bot_level)

    def release_quota(self) -> None:
        self._quota.change(-self._quota.held)

    def _seat_bots(self, number: int, level: LevelName | None) -> None:
        seated = self._roster.bots()
        staying = seated[:number] if level == self._level else []
        self._level = level
        for seat in seated[len(staying) :]:
            self._roster.remove(seat)
        missing = line_up(number, level)
        for seat in staying:
            if seat.level in missing:
                missing.remove(seat.level)
        for missing_level in missing[: number - len(staying)]:
            self._roster.add_bot(missing_level)
