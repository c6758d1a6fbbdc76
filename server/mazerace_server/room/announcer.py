"""Telling everyone who is in the room, and what it is doing."""

import math

from mazerace.racing.modes import describe
from mazerace.wire.api import RoomSummary
from mazerace.wire.to_client import Phase, RoomState
from mazerace_server.room.cup import Cup
from mazerace_server.room.effects import Effect, Send
from mazerace_server.room.seats import Seats
from mazerace_server.room.setup import Setup

# Changes close together share a message, so that spam isn't multiplied.
_LEAST_GAP = 0.05


class Announcer:
    def __init__(self, code: str, setup: Setup, seats: Seats) -> None:
        self.due_at = math.inf
        self._announced_at = -math.inf
        self._code = code
        self._setup = setup
        self._seats = seats

    def note_change(self) -> None:
        self.due_at = self._announced_at + _LEAST_GAP

    def announce(self, phase: Phase, starts_at: float, cup: Cup | None, now: float) -> Effect:
        self.due_at, self._announced_at = math.inf, now
        seats = self._seats
        state = RoomState(
            code=self._code,
            phase=phase,
            host=seats.host,
            settings=self._setup.settings.shown(),
            players=seats.players(),
            about=describe(self._setup.settings.shown()),
            cup=cup.progress() if cup else None,
            permanent=seats.maker is not None,
            starts_in_ms=None if starts_at == math.inf else max(0, round((starts_at - now) * 1000)),
        )
        return Send(seats.connected, state)

    def summary(self, phase: Phase) -> RoomSummary:
        seats = self._seats
        host = next((seat.name for seat in seats if seat.id == seats.host), None)
        shown = self._setup.settings.shown()
        racers, is_permanent = len(seats.racers()), seats.maker is not None
        return RoomSummary(self._code, phase, host, racers, shown, describe(shown), is_permanent)
