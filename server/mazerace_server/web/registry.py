"""The rooms that are open on this server: making them, and closing or handing them over."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import AsyncIterator, Iterator
from functools import partial
from time import monotonic

from mazerace.maze import MazeError
from mazerace.racing.daily import today
from mazerace.racing.settings import RoomRequest
from mazerace.wire.api import key_hash
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Phase
from mazerace_server.cluster.cluster import Cluster
from mazerace_server.cluster.holding import Holding
from mazerace_server.options import Options
from mazerace_server.refused import Refused
from mazerace_server.room.room import Room
from mazerace_server.room.setup import Setup, own_maze_of
from mazerace_server.web.guard import Guard, Visitor
from mazerace_server.web.live_room import LiveRoom, Staff

log = logging.getLogger(__name__)

# Without the pairs that look alike: 0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
CODE_ALPHABET = "ACDEFHJKMNPRTWXY3479"
CODE_LENGTH = 6

_DRAIN_POLL_SECONDS = 0.05


class Registry:
    def __init__(
        self, options: Options, guard: Guard, staff: Staff, cluster: Cluster | None
    ) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self.draining = False
        self._options = options
        self._guard = guard
        self._staff = staff
        self._cluster = cluster
        self._opening = 0
        self._making_permanent = asyncio.Lock()
        self._deadline = 0.0
        staff.metrics.watch("rooms", "Open rooms", lambda: len(self.rooms))
        staff.metrics.watch("racers", "Connected racers", self._count_racers)

    async def make_room(
        self, request: RoomRequest, visitor: Visitor, *, is_quick: bool = False
    ) -> str:
        """Returns the code. Raises Refused or RecordsError."""
        self._guard.check_share(visitor.rooms, "rooms", ErrorCode.TOO_MANY_ROOMS)
        with self.space_for_room(visitor):
            setup = await self._setup_for(request)
            maker = key_hash(request.permanent_for) if request.permanent_for else None
            async with self._leave_for_permanent(visitor) if maker else contextlib.nullcontext():
                while True:
                    code, now = self._unused_code(), monotonic()
                    room = Room(code, setup, visitor.bots, now, is_quick=is_quick, maker=maker)
                    holding = await self._cluster.keeper.add(room) if self._cluster else None
                    if holding or not self._cluster:
                        break
            self.open(room, holding, visitor)
        visitor.knows(code)
        log.info("room %s: made (%s)", code, setup.settings.describe())
        return code

    @contextlib.contextmanager
    def space_for_room(self, visitor: Visitor) -> Iterator[None]:
        """Held while a room is on its way, so that others can't take it. Raises Refused."""
        if self.draining:
            raise Refused(ErrorCode.SHUTTING_DOWN, "The server is shutting down.")
        if len(self.rooms) + self._opening >= self._options.max_rooms:
            raise Refused(ErrorCode.SERVER_FULL, "The server has no space for another room.")
        self._opening += 1
        visitor.rooms += 1
        try:
            yield
        finally:
            self._opening -= 1
            visitor.rooms -= 1

    def open(self, room: Room, holding: Holding | None, visitor: Visitor) -> LiveRoom:
        live = self.rooms[room.code] = LiveRoom(room, holding, self._staff)
        visitor.rooms += 1
        live.on_end = partial(self._forget, room.code, visitor)
        if self.draining:
            self._shut_down(live)
        return live

    def shut_down(self, seconds: float) -> None:
        self.draining, self._deadline = True, monotonic() + seconds
        for live in list(self.rooms.values()):
            self._shut_down(live)

    async def drain(self, seconds: float) -> None:
        """Take no new rooms, let the running races end, and hand over the rooms that are kept.

        With no other server to go to, players stay until the last race ends, so that they
        don't give up waiting for our successor. Likewise until the database has their rooms.
        """
        log.info("shutting down: %d rooms have up to %g s", len(self.rooms), seconds)
        self.shut_down(seconds)
        cluster = self._cluster
        while self.rooms or self._opening:
            if cluster and (await cluster.keeper.flush() or monotonic() >= self._deadline):
                resting = [it for it in self.rooms.values() if it.room.phase is not Phase.RACING]
                if cluster.lease.peers or len(resting) == len(self.rooms):
                    for live in resting:
                        live.hand_over()
                    await cluster.keeper.flush()
            await asyncio.sleep(_DRAIN_POLL_SECONDS)

    def _shut_down(self, live: LiveRoom) -> None:
        live.run(partial(live.room.shut_down, self._deadline, is_kept=self._cluster is not None))

    async def _setup_for(self, request: RoomRequest) -> Setup:
        own_maze = await asyncio.to_thread(own_maze_of, request) if request.maze else None
        setup = Setup(request.settings(), own_maze, today)
        if setup.settings.algorithm in ("rows", "scatter") and not setup.settings.own_maze:
            try:
                await self._staff.mazes.make(setup.next_race())
            except MazeError as error:
                raise Refused(ErrorCode.BAD_SETTINGS, str(error)) from None
        return setup

    @contextlib.asynccontextmanager
    async def _leave_for_permanent(self, visitor: Visitor) -> AsyncIterator[None]:
        """One at a time, so that each is stored before the next is counted."""
        async with self._making_permanent:
            await self._check_permanent(visitor)
            yield

    async def _check_permanent(self, visitor: Visitor) -> None:
        if self._cluster is None:
            raise Refused(ErrorCode.BAD_SETTINGS, "Only a standing server has permanent rooms.")
        if await self._cluster.count_permanent() >= self._options.max_permanent_rooms:
            raise Refused(ErrorCode.SERVER_FULL, "The server has no more permanent rooms to give.")
        if self._options.max_per_address and not visitor.permanent_rooms.take(monotonic()):
            raise Refused(
                ErrorCode.TOO_MANY_ROOMS,
                "Your address has made many permanent rooms: try again in an hour.",
            )

    def _unused_code(self) -> str:
        held = self._cluster.keeper.holdings if self._cluster else {}
        while True:
            code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
            if code not in self.rooms and code not in held:
                return code

    def _forget(self, code: str, opener: Visitor) -> None:
        del self.rooms[code]
        opener.rooms -= 1
        log.info("room %s: closed", code)

    def _count_racers(self) -> int:
        rooms = (live.room for live in self.rooms.values())
        return sum(seat.connected for room in rooms for seat in room.seats.racers())
