"""The rooms that are open on this server: making them, and closing or handing them over."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Iterator
from functools import partial
from time import monotonic

from mazerace.grid import MazeError
from mazerace.invites import CODE_ALPHABET, CODE_LENGTH
from mazerace.racing.course import Course
from mazerace.racing.daily import today
from mazerace.settings.grouped import Generated
from mazerace.wire.api import RoomRequest, key_hash
from mazerace.wire.codes import ErrorCode
from mazerace_server.cluster.cluster import Cluster
from mazerace_server.cluster.owned_room import OwnedRoom, row_of
from mazerace_server.options import Options
from mazerace_server.refused import Refused
from mazerace_server.room.effects import StoreRoom
from mazerace_server.room.room import Room
from mazerace_server.room.setup import Setup
from mazerace_server.room.snapshot import RoomKind, Snapshot, StoredMembers, StoredSetup
from mazerace_server.web.address_limiter import AddressLimiter, AddressUsage
from mazerace_server.web.live_room import LiveRoom
from mazerace_server.web.room_jobs import RoomServices

log = logging.getLogger(__name__)

_DRAIN_POLL_SECONDS = 0.05


class Registry:
    def __init__(self, options: Options, limiter: AddressLimiter, services: RoomServices) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self.draining = False
        self._options = options
        self._guard = limiter
        self._services = services
        self._cluster = services.cluster
        self._openers: dict[str, AddressUsage] = {}
        """By code, for the rooms that count against the limits."""
        self._unsettled: set[str] = set()
        """The codes of the rooms that no socket has reached since they were opened here."""
        self._opening = 0
        self._making_permanent = asyncio.Lock()
        self._deadline = 0.0
        services.rulings.on_new_rulings = self._apply_rulings
        services.metrics.watch("rooms", "Open rooms", lambda: len(self.rooms))
        services.metrics.watch("racers", "Connected racers", self._count_racers)

    async def make_room(
        self, request: RoomRequest, usage: AddressUsage, *, is_quick: bool = False
    ) -> LiveRoom:
        """Raises Refused or RecordsError."""
        with self.space_for_room(usage, is_new=True):
            setup = await self._checked_setup(request)
            if request.permanent_for:
                members = StoredMembers(RoomKind.PERMANENT, key_hash(request.permanent_for))
                room, owned = await self._add_permanent(setup, members, usage)
            else:
                members = StoredMembers(RoomKind.QUICK if is_quick else RoomKind.ORDINARY)
                room, owned = await self._add(setup, members, usage)
            live = self.open(room, owned, usage)
        usage.remember_code(room.code)
        log.info("room %s: made (%s)", room.code, setup.settings.describe())
        return live

    @contextlib.contextmanager
    def space_for_room(self, usage: AddressUsage, *, is_new: bool) -> Iterator[None]:
        """Reserve space for a room while it is being made or restored. Raises Refused."""
        if self.draining:
            raise Refused(ErrorCode.SHUTTING_DOWN, "The server is shutting down.")
        if 0 < self._options.max_per_address <= usage.rooms:
            self._close_a_deserted_room(usage)
        if is_new:
            self._guard.check_share(usage.rooms, "rooms", ErrorCode.TOO_MANY_ROOMS)
        if self._is_full:
            self._close_a_deserted_room(None)
        if self._is_full:
            raise Refused(ErrorCode.SERVER_FULL, "The server has no space for another room.")
        self._opening += 1
        usage.rooms += 1
        try:
            yield
        finally:
            self._opening -= 1
            usage.rooms -= 1

    def open(self, room: Room, owned: OwnedRoom | None, usage: AddressUsage) -> LiveRoom:
        live = LiveRoom(room, owned, self._services, partial(self._forget, room.code))
        self.rooms[room.code], self._openers[room.code] = live, usage
        self._unsettled.add(room.code)
        usage.rooms += 1
        live.apply_rulings()
        if self.draining:
            self._shut_down(live)
        return live

    def settle(self, live: LiveRoom) -> None:
        """A socket has reached the room, so it stays on this server."""
        self._unsettled.discard(live.room.code)

    async def release(self, code: str) -> int | None:
        """Leave an unsettled room to another server. Its reserved seats, or None if it stays."""
        assert self._cluster is not None
        store, reserved = self._cluster.store, 0
        if live := self.rooms.get(code):
            can_be_stored = not (self._cluster.lease.is_database_away or store.is_refused(code))
            if not (code in self._unsettled and can_be_stored):
                return None
            reserved = live.room.members.admission.count_reserved(monotonic())
            live.hand_over()
        await store.flush()  # Even if it had gone, since another socket may have asked just before.
        return reserved

    def shut_down(self, seconds: float) -> None:
        self.draining, self._deadline = True, monotonic() + seconds
        for live in list(self.rooms.values()):
            self._shut_down(live)

    async def drain(self, seconds: float) -> None:
        """Take no new rooms, let the running races end, and hand over the rooms that are stored.

        With no other server to go to, players stay until the last race ends, so that they don't
        give up waiting for the restart. They also stay until the database has their rooms.
        """
        log.info("shutting down: %d rooms have up to %g s", len(self.rooms), seconds)
        self.shut_down(seconds)
        cluster = self._cluster
        while self.rooms or self._opening:
            is_overdue = monotonic() >= self._deadline
            if cluster and (await cluster.store.flush() or is_overdue):
                between_races = [live for live in self.rooms.values() if not live.room.is_racing]
                if cluster.lease.peers or len(between_races) == len(self.rooms):
                    for live in between_races:
                        if is_overdue or not cluster.store.is_refused(live.room.code):
                            live.hand_over()
                    await cluster.store.flush()
            await asyncio.sleep(_DRAIN_POLL_SECONDS)
        await asyncio.gather(*self._services.jobs, return_exceptions=True)

    @property
    def has_space(self) -> bool:
        return not (self.draining or self._is_full)

    @property
    def _is_full(self) -> bool:
        return len(self._openers) + self._opening >= self._options.max_rooms

    def _close_a_deserted_room(self, opener: AddressUsage | None) -> None:
        """It stays stored, so its invite goes on working. A room in mid-race is chosen last."""
        counted = (self.rooms[code] for code, it in self._openers.items() if opener in (None, it))
        deserted = (live for live in counted if live.room.roster.is_deserted)
        live = min(deserted, key=lambda it: (it.room.is_racing, it.room.active_at), default=None)
        if live:
            self._stop_counting(live.room.code)
            live.run(live.room.close_early)

    def _shut_down(self, live: LiveRoom) -> None:
        if self._options.only_room:
            live.run(live.room.close_for_host)
        else:
            is_stored = self._cluster is not None
            live.run(partial(live.room.shut_down, self._deadline, is_stored=is_stored))

    async def _checked_setup(self, request: RoomRequest) -> StoredSetup:
        try:
            if request.maze:
                await asyncio.to_thread(Course.on, request.maze.to_maze())
        except MazeError as error:
            raise Refused(ErrorCode.BAD_MAZE, str(error)) from None
        setup = Setup(StoredSetup(request.settings(), request.maze), today)
        source = setup.settings.source
        # Only these algorithms can fail to leave a path, and only trying shows that.
        if isinstance(source, Generated) and source.settings.algorithm in ("rows", "scatter"):
            try:
                await self._services.mazes.make(source)
            except MazeError as error:
                raise Refused(ErrorCode.BAD_SETTINGS, str(error)) from None
        return setup.stored()

    async def _add(
        self, setup: StoredSetup, members: StoredMembers, usage: AddressUsage
    ) -> tuple[Room, OwnedRoom | None]:
        applied = len(self._services.rulings.rulings)
        while True:
            code = self._unused_code()
            snapshot = Snapshot(code=code, setup=setup, members=members, rulings_applied=applied)
            room = Room(snapshot, today, usage.bots, monotonic())
            if self._cluster is None:
                return room, None
            if owned := await self._cluster.store.add(code, row_of(StoreRoom(snapshot, None))):
                return room, owned

    async def _add_permanent(
        self, setup: StoredSetup, members: StoredMembers, usage: AddressUsage
    ) -> tuple[Room, OwnedRoom | None]:
        if self._cluster is None:
            raise Refused(ErrorCode.BAD_SETTINGS, "Only a standing server has permanent rooms.")
        # One at a time, so that each is stored before the next is counted.
        async with self._making_permanent:
            await self._check_permanent_limits(self._cluster, usage)
            room, owned = await self._add(setup, members, usage)
        if owned and not owned.is_stored:
            self._cluster.store.end(owned, is_kept=False)
            raise Refused(ErrorCode.NO_RECORDS, "The room could not be stored: try again shortly.")
        return room, owned

    async def _check_permanent_limits(self, cluster: Cluster, usage: AddressUsage) -> None:
        if await cluster.count_permanent() >= self._options.max_permanent_rooms:
            raise Refused(ErrorCode.SERVER_FULL, "The server has no more permanent rooms to give.")
        if self._options.max_per_address and not usage.permanent_rooms.take(monotonic()):
            raise Refused(
                ErrorCode.TOO_MANY_ROOMS,
                "Your address has made many permanent rooms: try again in an hour.",
            )

    def _unused_code(self) -> str:
        stored = self._cluster.store.rooms if self._cluster else {}
        while True:
            code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
            if code not in self.rooms and code not in stored:
                return code

    def _apply_rulings(self) -> None:
        for live in list(self.rooms.values()):
            live.apply_rulings()

    def _forget(self, code: str) -> None:
        del self.rooms[code]
        self._unsettled.discard(code)
        self._stop_counting(code)
        log.info("room %s: closed", code)

    def _stop_counting(self, code: str) -> None:
        if opener := self._openers.pop(code, None):
            opener.rooms -= 1

    def _count_racers(self) -> int:
        return sum(len(live.room.roster.present_racers()) for live in self.rooms.values())
