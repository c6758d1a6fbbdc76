"""A room joined up to its sockets, its timer and the threads that work for it."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Coroutine
from datetime import UTC, datetime
from time import monotonic
from typing import NamedTuple

from aiohttp import WSCloseCode

from mazerace.maze import MazeError
from mazerace.wire.api import RaceSummary
from mazerace.wire.codec import encode
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Error, Rejected, RoomState
from mazerace.wire.to_server import Join, ToServer
from mazerace_server.cluster.holding import Holding
from mazerace_server.cluster.keeper import Keeper
from mazerace_server.maze_maker import MazeMaker
from mazerace_server.metrics import Metrics
from mazerace_server.options import Limits
from mazerace_server.records.recorder import Recorder
from mazerace_server.records.rooms import NotOurs
from mazerace_server.refused import Refused
from mazerace_server.room.effects import (
    Dismiss,
    Effect,
    MakeCourse,
    NoteAttempts,
    SaveRace,
    Send,
    TellDaily,
)
from mazerace_server.room.room import Room
from mazerace_server.room.scoreboard import RACES_LISTED
from mazerace_server.web.connection import Connection
from mazerace_server.web.frames import frame

log = logging.getLogger(__name__)

_REPLACED = Error(ErrorCode.REPLACED, "Your seat was taken back from somewhere else.", fatal=True)
_FAULT = Error(
    ErrorCode.ROOM_FAULT, "Something went wrong on the server, and the room ended.", fatal=True
)


class Staff(NamedTuple):
    """Those who work for every room."""

    mazes: MazeMaker
    recorder: Recorder
    keeper: Keeper | None
    metrics: Metrics
    limits: Limits


class LiveRoom:
    def __init__(self, room: Room, holding: Holding | None, staff: Staff) -> None:
        """Without a `holding`, the room is not stored."""
        self.room = room
        self.connections: dict[int, Connection] = {}
        self.unsaved_races: deque[RaceSummary] = deque(maxlen=RACES_LISTED)
        self.has_ended = False
        self.on_end: Callable[[], None] = lambda: None
        self._has_moved = False
        self._holding = holding
        if holding:
            holding.on_lost = self._send_players_on
        self._loop = asyncio.get_running_loop()
        self._mazes, self._recorder, self._keeper, self._metrics, limits = staff
        self._jobs: set[asyncio.Task[None]] = set()
        self._ping_every = ping_every = limits.ping_every_seconds
        self._ping_timer = self._loop.call_later(ping_every, self._ping_everyone)
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = math.inf
        self._carry_out([])

    def join(self, connection: Connection, join: Join) -> int | None:
        """None if the room has moved since the handshake. Raises Refused."""
        if self._has_moved:
            connection.close(WSCloseCode.SERVICE_RESTART)
            return None
        now = monotonic()
        try:
            who, effects = self.room.join(join, now)
        except Refused:
            raise
        except Exception:
            self._fail()
            raise Refused(ErrorCode.ROOM_FAULT, _FAULT.message) from None
        if replaced := self.connections.get(who):
            replaced.dismiss(_REPLACED)
        self.connections[who] = connection
        log.info("room %s: seat %d %s", self.room.code, who, "resumed" if join.token else "joined")
        self.run(lambda _: effects)
        connection.ping(now)
        return who

    def receive(self, who: int, message: ToServer, now: float) -> None:
        """`run`, spelled out for the one call that is made thousands of times a second."""
        try:
            effects = self.room.receive(who, message, now)
            if effects or self.room.wake_at < self._timer_at:
                self._carry_out(effects)
        except Exception:
            self._fail()

    def leave(self, who: int, connection: Connection, *, on_purpose: bool) -> None:
        if self.connections.get(who) is connection:
            del self.connections[who]
            log.info(
                "room %s: seat %d %s", self.room.code, who, "left" if on_purpose else "dropped"
            )
            self.run(lambda now: self.room.disconnect(who, now, on_purpose=on_purpose))

    def run(self, event: Callable[[float], list[Effect]]) -> None:
        """Tell the room of an event. Whatever goes wrong ends this room and no other."""
        if self.has_ended:
            return
        try:
            self._carry_out(event(monotonic()))
        except Exception:
            self._fail()

    def hand_over(self) -> None:
        """Between races, leave the room to whichever server its players reach next."""
        self._let_go(is_kept=True)
        self._send_players_on()

    def _carry_out(self, effects: list[Effect]) -> None:
        for effect in effects:
            match effect:
                case Send():
                    self._send(effect)
                case Dismiss() if connection := self.connections.pop(effect.who, None):
                    connection.dismiss(effect.error)
                case MakeCourse():
                    self._start_job(self._make_course(effect))
                case TellDaily():
                    self._start_job(self._tell_daily(effect))
                case NoteAttempts():
                    self._start_job(self._recorder.note_attempts(effect))
                case SaveRace():
                    self._start_job(self._save(effect))
        if self.room.closed:
            self._let_go(is_kept=self.room.seats.maker is not None)
            self._end()
        elif (wake_at := self.room.wake_at) < self._timer_at:
            if self._timer:
                self._timer.cancel()
            # uvloop rounds to milliseconds, and a timer that is early would have to be set again.
            delay = max(0, wake_at - monotonic() + 0.001)
            self._timer, self._timer_at = self._loop.call_later(delay, self._wake), wake_at

    def _send(self, send: Send) -> None:
        message = send.message
        if type(message) is Rejected:
            self._metrics.refused(message.reason)
        elif type(message) is Error:
            self._metrics.refused(message.code)
        elif type(message) is RoomState:
            self._store()  # whatever is worth storing is also announced
        framed, connections = frame(encode(message)), self.connections
        for who in send.to:
            if connection := connections.get(who):
                connection.write(framed)

    def _wake(self) -> None:
        self._metrics.woken(max(0, monotonic() - self._timer_at))
        self._timer, self._timer_at = None, math.inf
        self.run(self.room.wake)

    def _ping_everyone(self) -> None:
        self._ping_timer = self._loop.call_later(self._ping_every, self._ping_everyone)
        for connection in self.connections.values():
            connection.ping(monotonic())

    def _start_job(self, work: Coroutine[None, None, None]) -> None:
        job = self._loop.create_task(work)
        self._jobs.add(job)
        job.add_done_callback(self._job_done)

    def _job_done(self, job: asyncio.Task[None]) -> None:
        self._jobs.discard(job)
        if not job.cancelled() and (fault := job.exception()):
            self._fail(fault)

    async def _make_course(self, order: MakeCourse) -> None:
        try:
            course = await self._mazes.make(order)
        except MazeError as error:
            reason = str(error)
            self.run(lambda now: self.room.course_failed(reason, now))
        else:
            self.run(lambda now: self.room.course_made(course, now))

    async def _tell_daily(self, order: TellDaily) -> None:
        for who, daily in (await self._recorder.prospects(order)).items():
            self._send(Send([who], daily))

    async def _save(self, order: SaveRace) -> None:
        reviews = await asyncio.to_thread(order.race.reviews)
        holding, race = self._holding, order.race
        store_room = holding.write() if holding else None
        try:
            outcomes = await self._recorder.save(order, reviews, store_room)
        except NotOurs:
            assert self._keeper and holding
            self._keeper.lose(holding)
            return
        self._metrics.races.labels("no" if outcomes is None else "yes").inc()
        log.info(
            "room %s: race %s ended, %d racing", self.room.code, order.race_id, len(race.racers)
        )
        if outcomes is None:
            summary = RaceSummary(
                race=order.race_id,
                finished_at=datetime.now(UTC),
                day=race.course.day,
                settings=race.settings.shown(),
                shortest=race.course.shortest,
                standings=race.standings(),
            )
            self.unsaved_races.append(summary)
        self.run(lambda now: self.room.race_saved(reviews, outcomes, now))

    def _store(self) -> None:
        if self._keeper and self._holding:
            self._keeper.changed(self._holding)

    def _let_go(self, *, is_kept: bool) -> None:
        if self._holding:
            self._holding.end(is_kept=is_kept)
            self._store()

    def _send_players_on(self) -> None:
        """With no error, on which released clients would give up rather than come back."""
        if not self.has_ended:
            self._has_moved = True
            self.room.close()
            for connection in self.connections.values():
                connection.close(WSCloseCode.SERVICE_RESTART)
            self._end()

    def _fail(self, fault: BaseException | None = None) -> None:
        log.error("room %s: ended by a fault", self.room.code, exc_info=fault or True)
        self._metrics.faults.inc()
        self._let_go(is_kept=False)  # or it would go wrong on each server in turn
        self.room.close()
        for connection in self.connections.values():
            connection.dismiss(_FAULT)
        self._end()

    def _end(self) -> None:
        self.connections.clear()
        for pending in (self._timer, self._ping_timer, *self._jobs):
            if pending:
                pending.cancel()
        if not self.has_ended:
            self.has_ended = True
            self.on_end()
