"""Describing a room as it stands: to its players, and in the public list."""

from collections import Counter

from msgspec.structs import replace

from mazerace.settings.kinds import kind_of
from mazerace.settings.modes import describe
from mazerace.teams import TEAMS
from mazerace.wire.api import RoomSummary
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Crowd, Player, RemovedPlayer, RoomState
from mazerace_server.room.members.members import Members
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.phases import RoomPhase
from mazerace_server.room.scoreboard import Scoreboard
from mazerace_server.room.setup import Setup
from mazerace_server.room.snapshot import RoomKind


class RoomDescription:
    def __init__(self, code: str, setup: Setup, members: Members, scoreboard: Scoreboard) -> None:
        self._code = code
        self._setup = setup
        self._members = members
        self._scoreboard = scoreboard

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

    def without_players(self, phase: RoomPhase, now: float) -> RoomState:
        host, settings = self._members.roles.host(now), self._setup.settings.flat.shown()
        cup = self._scoreboard.cup
        return RoomState(
            code=self._code,
            phase=phase.name,
            host=host.id if host else None,
            settings=settings,
            players=[],
            about=describe(settings),
            kind=kind_of(self._setup.settings.flat),
            cup=cup.progress() if cup else None,
            permanent=self._members.roles.kind is RoomKind.PERMANENT,
            teams=TEAMS[: settings.teams],
        )

    def player(self, seat: Seat, *, with_ping: bool) -> Player:
        return Player(
            id=seat.id,
            name=seat.name,
            ready=seat.ready or seat.level is not None,
            look=seat.look,
            watching=seat.watching,
            bot=seat.bot,
            connected=seat.is_present,
            wins=self._scoreboard.wins[seat.identity],
            ping_ms=seat.ping_ms if with_ping else None,
            muted=self._members.moderation.is_muted(seat),
            owner=self._members.roles.is_owner(seat),
            team=self._members.teams.of(seat),
        )

    def crowd(self) -> Crowd:
        racers = self._members.roster.racers()
        teams = self._members.teams.sizes(self._setup.settings.room.teams)
        return Crowd(len(racers), sum(seat.ready for seat in racers), teams)

    def for_host(self, state: RoomState) -> RoomState:
        reasons = Counter(self._members.admission.turned_away.values())
        full, locked = reasons[ErrorCode.ROOM_FULL], reasons[ErrorCode.LOCKED]
        return replace(state, turned_away=full, locked_out=locked)

    def for_owner(self, state: RoomState) -> RoomState:
        """A name may be what its player was removed for, so only the owner is shown the list."""
        removals = self._members.moderation.removals
        removed = tuple(RemovedPlayer(it.seat_ids[0], it.name) for it in removals)
        return replace(self.for_host(state), removed=removed)
