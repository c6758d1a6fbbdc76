"""Telling everyone who is in the room, what it is doing, and how its last race went."""

import math

from msgspec.structs import replace

from mazerace.settings.kinds import kind_of
from mazerace.settings.modes import describe
from mazerace.wire.api import RoomSummary
from mazerace.wire.to_client import Player, Preview, RemovedPlayer, RoomState
from mazerace_server.room.effects import Outbox
from mazerace_server.room.members.members import Members
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.phases import BetweenRaces, Countdown, RoomPhase, ShowingResults
from mazerace_server.room.scoreboard import Scoreboard
from mazerace_server.room.setup import Setup
from mazerace_server.room.snapshot import RoomKind

# Changes close together share a message, so that one player can't flood all the others.
_LEAST_GAP = 0.05


class Announcer:
    def __init__(
        self, code: str, setup: Setup, members: Members, scoreboard: Scoreboard, outbox: Outbox
    ) -> None:
        self.due_at = math.inf
        self._code = code
        self._setup = setup
        self._members = members
        self._scoreboard = scoreboard
        self._outbox = outbox
        self._announced: object = None
        self._announced_at = -math.inf

    def announce(self, phase: RoomPhase, now: float, *, only_changes: bool = False) -> None:
        state, self.due_at = self._state(phase, now), math.inf
        starts_at = phase.starts_at if isinstance(phase, BetweenRaces | Countdown) else math.inf
        removals = self._members.moderation.removals
        if only_changes and (state, starts_at, removals) == self._announced:
            return
        if only_changes and now < self._announced_at + _LEAST_GAP:
            self.due_at = self._announced_at + _LEAST_GAP
            return
        self._announced, self._announced_at = (state, starts_at, removals), now
        if starts_at != math.inf:
            state = replace(state, starts_in_ms=max(0, round((starts_at - now) * 1000)))
        # A name may be what its player was removed for, so only the owner is shown the list.
        audience = self._members.roster.audience
        owners = [player.id for player in state.players if player.owner] if removals else []
        self._outbox.send([it for it in audience if it not in owners], state)
        if owners:
            removed = tuple(RemovedPlayer(it.seat_ids[0], it.name) for it in removals)
            self._outbox.send(
                [it for it in audience if it in owners], replace(state, removed=removed)
            )

    def send_preview(self, phase: RoomPhase, audience: list[int]) -> None:
        if isinstance(phase, Countdown) and phase.course:
            maze = phase.course.maze
            preview = Preview(maze.start, maze.goal, maze.width, maze.height, maze.pieces.rules())
            self._outbox.send(audience, preview)

    def send_results(self, phase: ShowingResults, seats: list[Seat]) -> None:
        for seat in seats:
            if seat.id in phase.runs:
                self._outbox.tell(seat.id, phase.runs[seat.id])
        results = replace(phase.results, cup=self._scoreboard.cup_table())
        self._outbox.send([seat.id for seat in seats], results)

    def resend_results(self, phase: RoomPhase, seats: list[Seat]) -> None:
        """Outside a cup, a racer who wasn't in the last race is not sent its results."""
        if isinstance(phase, ShowingResults):
            raced = {standing.id for standing in phase.results.standings}
            cup = self._scoreboard.cup
            self.send_results(phase, [it for it in seats if it.id in raced or it.watching or cup])

    def summary(self, phase: RoomPhase, now: float) -> RoomSummary:
        host, settings = self._members.roles.host(now), self._setup.settings.flat.shown()
        return RoomSummary(
            code=self._code,
            phase=phase.name,
            host=host.name if host else None,
            racers=len(self._members.roster.racers()),
            settings=settings,
            about=describe(settings),
            permanent=self._members.roles.kind is RoomKind.PERMANENT,
        )

    def _state(self, phase: RoomPhase, now: float) -> RoomState:
        host, settings = self._members.roles.host(now), self._setup.settings.flat.shown()
        cup = self._scoreboard.cup
        return RoomState(
            code=self._code,
            phase=phase.name,
            host=host.id if host else None,
            settings=settings,
            players=[self._player(seat) for seat in self._members.roster if not seat.has_left],
            about=describe(settings),
            kind=kind_of(self._setup.settings.flat),
            cup=cup.progress() if cup else None,
            permanent=self._members.roles.kind is RoomKind.PERMANENT,
        )

    def _player(self, seat: Seat) -> Player:
        return Player(
            id=seat.id,
            name=seat.name,
            ready=seat.ready or seat.level is not None,
            look=seat.look,
            watching=seat.watching,
            bot=seat.bot,
            connected=seat.is_present,
            wins=self._scoreboard.wins[seat.identity],
            ping_ms=seat.ping_ms,
            muted=self._members.moderation.is_muted(seat),
            owner=self._members.roles.is_owner(seat),
        )
