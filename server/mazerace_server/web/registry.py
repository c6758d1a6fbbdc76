"""All the rooms of one server: making them, finding them and closing them."""

import asyncio
import logging
import secrets
from functools import partial
from time import monotonic

from mazerace.maze import MazeError
from mazerace.racing.daily import today
from mazerace.racing.settings import RoomRequest
from mazerace.wire.codes import ErrorCode
from mazerace_server.maze_maker import MazeMaker
from mazerace_server.metrics import Metrics
from mazerace_server.options import Options
from mazerace_server.records.recorder import Recorder
from mazerace_server.refused import Refused
from mazerace_server.room.room import Room
from mazerace_server.room.setup import Setup, own_maze_of
from mazerace_server.web.guard import Guard, Visitor
from mazerace_server.web.live_room import LiveRoom

log = logging.getLogger(__name__)

# Without the pairs that look alike: 0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
CODE_ALPHABET = "ACDEFHJKMNPRTWXY3479"
CODE_LENGTH = 6


class Registry:
    def __init__(
        self, options: Options, guard: Guard, mazes: MazeMaker, recorder: Recorder, metrics: Metrics
    ) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self.draining = False
        self._options = options
        self._guard = guard
        self._mazes = mazes
        self._recorder = recorder
        self._metrics = metrics
        metrics.watch("rooms", "Open rooms", lambda: len(self.rooms))
        metrics.watch("racers", "Connected racers", self._count_racers)

    async def make_room(
        self, request: RoomRequest, visitor: Visitor, *, is_quick: bool = False
    ) -> str:
        """Returns the code. Raises Refused."""
        self._check_space(visitor)
        own_maze = await asyncio.to_thread(own_maze_of, request) if request.maze else None
        setup = Setup(request.settings(), own_maze, today)
        settings = setup.settings
        if settings.algorithm in ("rows", "scatter") and not settings.own_maze:
            try:
                await self._mazes.make(setup.next_race())
            except MazeError as error:
                raise Refused(ErrorCode.BAD_SETTINGS, str(error)) from None
        self._check_space(visitor)  # others may have taken it while we waited

        code = self._unused_code()
        room = Room(code, setup, visitor.bots, monotonic(), is_quick=is_quick)
        live = LiveRoom(room, self._mazes, self._recorder, self._metrics, self._options.limits)
        self.rooms[code] = live
        visitor.rooms += 1
        visitor.knows(code)
        live.ended.add_done_callback(lambda _: self._forget(code, visitor))
        log.info("room %s: made (%s)", code, settings.describe())
        return code

    def find(self, typed: str, visitor: Visitor) -> LiveRoom:
        """Raises Refused. An address that has guessed too much keeps the rooms that it knew."""
        code, now = typed.upper(), monotonic()
        live = self.rooms.get(code)
        no_secret = code in visitor.codes_known or (live and live.room.settings.public)
        if not no_secret and visitor.wrong_codes.level(now) < 1:
            raise Refused(
                ErrorCode.TOO_MANY_GUESSES, "Too many wrong room codes: wait a few seconds."
            )
        if live is None:
            visitor.wrong_codes.take(now)
            raise Refused(ErrorCode.NO_ROOM, "There is no room with that code: it may have closed.")
        visitor.knows(code)
        return live

    def shut_down(self, seconds: float) -> None:
        self.draining = True
        deadline = monotonic() + seconds
        for live in list(self.rooms.values()):
            live.run(partial(live.room.shut_down, deadline))

    async def drain(self, seconds: float) -> None:
        """Take no new rooms, and wait for the running races to end and be saved."""
        log.info("shutting down: %d rooms have up to %g s", len(self.rooms), seconds)
        self.shut_down(seconds)
        await asyncio.gather(*(live.ended for live in self.rooms.values()))

    def _check_space(self, visitor: Visitor) -> None:
        if self.draining:
            raise Refused(ErrorCode.SHUTTING_DOWN, "The server is shutting down.")
        self._guard.check_share(visitor.rooms, "rooms", ErrorCode.TOO_MANY_ROOMS)
        if len(self.rooms) >= self._options.max_rooms:
            raise Refused(ErrorCode.SERVER_FULL, "The server has no space for another room.")

    def _unused_code(self) -> str:
        while True:
            code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
            if code not in self.rooms:
                return code

    def _forget(self, code: str, maker: Visitor) -> None:
        del self.rooms[code]
        maker.rooms -= 1
        log.info("room %s: closed", code)

    def _count_racers(self) -> int:
        rooms = (live.room for live in self.rooms.values())
        return sum(seat.connected for room in rooms for seat in room.seats.racers())
