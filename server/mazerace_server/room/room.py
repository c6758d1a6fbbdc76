"""The cycle of a room: lobby, countdown, racing, results, and round again."""

import math
from collections.abc import Callable
from datetime import date
from typing import Self

from mazerace.racing.course import Course
from mazerace.racing.review import Review
from mazerace.racing.rules import Refusal
from mazerace.racing.settings import Settings
from mazerace.wire import to_server
from mazerace.wire.api import RoomSummary
from mazerace.wire.codec import PROTOCOL
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import (
    Error,
    Notice,
    Outcome,
    Phase,
    Pong,
    Rejected,
)
from mazerace_server.refused import Refused
from mazerace_server.room.announcer import Announcer
from mazerace_server.room.bot_seats import BotSeats, Quota
from mazerace_server.room.chat import Talk
from mazerace_server.room.cup import Cup
from mazerace_server.room.effects import Dismiss, Effect, Send, TellDaily
from mazerace_server.room.orders import Order, Orders, check_between_races, check_host
from mazerace_server.room.referee import Referee
from mazerace_server.room.requests import Requests
from mazerace_server.room.scoreboard import Scoreboard
from mazerace_server.room.seat import Seat
from mazerace_server.room.seats import GUEST, Seats
from mazerace_server.room.setup import Setup
from mazerace_server.room.snapshot import VERSION, Snapshot, StoredScores
from mazerace_server.room.starter import Starter

EMPTY_FOR = 120.0
IDLE_FOR = 1800.0

NEVER = math.inf
_SHUTTING_DOWN = Error(ErrorCode.SHUTTING_DOWN, "The server is shutting down.", fatal=True)
_IDLE = Error(ErrorCode.IDLE, "The room was closed after half an hour without a race.", fatal=True)
_CUT_OFF = Notice("cut_off", "The server stopped, so that race doesn't count: it is run again.")


class Room:
    """Call a method with the time, carry out its effects, and call `wake` by `wake_at`.

    Times are seconds on any clock that never goes back. Drop the room once it is `closed`.
    """

    def __init__(
        self,
        code: str,
        setup: Setup,
        bots: Quota,
        now: float,
        *,
        is_quick: bool = False,
        maker: str | None = None,
    ) -> None:
        self.code = code
        self.setup = setup
        self.phase = Phase.LOBBY
        self.seats = Seats(maker)
        self.scoreboard = Scoreboard(self.seats)
        self.referee: Referee | None = None
        self.closed = False
        self._races = 0
        self._is_cut_off = False
        self._is_kept = False
        self._next_settings = setup.settings
        self._next_course: Course | None = None
        self._starter = Starter(is_quick=is_quick)
        self._active_at = now
        self._shutdown_at = NEVER
        self._announcer = Announcer(code, self.setup, self.seats)
        self._orders = Orders(self.setup, self.seats)
        self._talk = Talk(self.seats)
        self._requests = Requests(self.setup, self.seats, self._talk, self._announcer)
        self._bots = BotSeats(self.seats, bots, setup.settings.bot_level)
        self._review_at = now + EMPTY_FOR

    @classmethod
    def restore(cls, stored: Snapshot, today: Callable[[], date], bots: Quota, now: float) -> Self:
        """Between races, with every seat held. Raises Refused or MazeError if it is damaged."""
        setup = Setup.restore(stored.setup, today)
        room = cls(stored.code, setup, bots, now, is_quick=stored.is_quick)
        room.seats.restore(stored.seats, now)
        room.scoreboard.restore(stored.scores)
        room._rest(now, is_cut_off=stored.is_cut_off)
        room._review(now)
        return room

    def snapshot(self) -> Snapshot:
        """Encode it at once. A closed room keeps only what a permanent one needs another day."""
        scores, is_open = self.scoreboard.snapshot(), not self.closed
        is_under_way = self.phase is Phase.COUNTDOWN or self._running is not None
        return Snapshot(
            version=VERSION,
            code=self.code,
            setup=self.setup.snapshot(),
            seats=self.seats.snapshot(with_players=is_open),
            scores=scores if is_open else StoredScores(scores.history, scores.table),
            is_quick=self._starter.is_quick,
            is_cut_off=is_open and (is_under_way or self._is_cut_off),
        )

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def cup(self) -> Cup | None:
        return self.scoreboard.cup

    @property
    def is_listed(self) -> bool:
        return self.settings.public and not self.seats.deserted

    @property
    def is_saving(self) -> bool:
        return self.phase is Phase.RACING and self._running is None

    @property
    def wake_at(self) -> float:
        referee = self.referee
        return referee.tick_at if referee and referee.tick_at < self._review_at else self._review_at

    def wake(self, now: float) -> list[Effect]:
        referee, effects = self._running, []
        if referee and now >= referee.tick_at:
            effects = referee.tick(now)
            # A bot's finish moves the race's end, or is the last thing that it was waiting for.
            if referee.ends_at < self._review_at or referee.is_hurrying_bots:
                self._review_at = now
        return effects + self._review(now) if now >= self._review_at else effects

    def join(self, join: to_server.Join, now: float) -> tuple[int, list[Effect]]:
        """Seat a player, and return their id. Raises Refused."""
        if join.protocol != PROTOCOL:
            raise Refused(
                ErrorCode.BAD_PROTOCOL,
                f"This server speaks protocol {PROTOCOL}, and your client doesn't.",
            )
        if self.closed:
            raise Refused(ErrorCode.NO_ROOM, "That room has closed.")
        seat, token = self.seats.take(join, self.settings)
        if token != join.token:
            self._active_at = now
        effects: list[Effect] = [Send([seat.id], seat.welcome(token))]
        effects += self._arrange_bots() + self._announce(now) + self._tell_daily([seat])
        if seat.is_double and token != join.token:
            effects.append(Send([seat.id], GUEST))
        if self.referee and self.phase is Phase.RACING:
            effects += self.referee.catch_up(seat.id, now)
        elif self.phase is Phase.RESULTS:
            effects += self.scoreboard.catch_up(seat.id, is_watching=seat.watching)
        if self._is_cut_off:
            effects.append(Send([seat.id], _CUT_OFF))
        return seat.id, effects + self._talk.history_for(seat.id) + self._review(now)

    def disconnect(self, who: int, now: float, *, on_purpose: bool) -> list[Effect]:
        seat = self.seats.by_id.get(who)
        if seat is None:
            return []
        self.seats.hold(seat, now, walked_out=on_purpose)
        self._active_at = self._active_at if self.seats.connected else now
        self._announcer.note_change()
        return self._review(now)

    def receive(self, who: int, message: to_server.ToServer, now: float) -> list[Effect]:
        seat = self.seats.by_id.get(who)
        if seat is None:
            return []
        if isinstance(message, to_server.Move) and self.referee:
            effects = self.referee.move(seat, message, now)
            # A review looks at every seat, and only a step that finishes can call for one.
            has_finished = effects and self.referee.has_finished(who)
            return effects + self._review(now) if has_finished else effects
        if isinstance(message, to_server.Ping):
            return [Send([who], Pong(seat.ping_ms))]
        try:
            return self._handle(seat, message, now) + self._review(now)
        except Refused as refused:
            return [Send([who], refused.error())]

    def measured(self, who: int, ping_ms: int) -> None:
        if seat := self.seats.by_id.get(who):
            seat.ping_ms = ping_ms

    def course_made(self, course: Course, now: float) -> list[Effect]:
        self._next_course = course
        return self._review(now)

    def course_failed(self, reason: str, now: float) -> list[Effect]:
        if self.phase is not Phase.COUNTDOWN:
            return []
        error = Send(self.seats.connected, Error(ErrorCode.BAD_SETTINGS, reason))
        return [error, *self._enter(Phase.LOBBY, now), *self._review(now)]

    def race_saved(
        self, reviews: dict[int, Review], outcomes: list[Outcome] | None, now: float
    ) -> list[Effect]:
        """Announce the results. `outcomes` is None if the race could not be saved."""
        assert self.referee is not None
        self.scoreboard.complete(self.referee.race, reviews, outcomes)
        effects = self.scoreboard.report(self.seats.connected) + self._talk.race_ended()
        if outcomes is None:
            notice = Notice("not_saved", "This race was not saved: the records are out of reach.")
            effects.append(Send(self.seats.connected, notice))
        effects += self._tell_daily(self.seats.racers())
        return effects + self._enter(Phase.RESULTS, now) + self._review(now)

    def shut_down(self, deadline: float, now: float, *, is_kept: bool = False) -> list[Effect]:
        """Begin no more races, and end one that is running by the deadline.

        The room then closes or, if it `is_kept`, waits between races for its snapshot.
        """
        self._shutdown_at, self._is_kept = deadline, is_kept
        if self.phase is Phase.RACING:
            text = f"The server is shutting down: this race ends within {deadline - now:.0f} s."
        else:
            text = "The server is restarting. This room and your seat are kept."
        notice = Send(self.seats.connected, Notice("shutting_down", text))
        return [notice] * (is_kept or self.phase is Phase.RACING) + self._review(now)

    def close(self) -> None:
        """Also for a room that has gone wrong, whose bots must be given back."""
        self.closed, self._review_at = True, NEVER
        self._bots.close()

    def summary(self) -> RoomSummary:
        return self._announcer.summary(self.phase)

    def _handle(self, seat: Seat, message: to_server.ToServer, now: float) -> list[Effect]:
        match message:
            case to_server.Move():
                return [Send([seat.id], Rejected(message.seq, Refusal.NOT_RACING, None))]
            case to_server.AskHint():
                if not (self._running and self._running.is_running(seat.id, now)):
                    raise Refused(ErrorCode.NOT_RACING, "Hints are for racers during a race.")
                return self._running.hint(seat.id, now)
            case to_server.Ready():
                in_race = (
                    self.phase is Phase.RACING
                    and self.referee
                    and seat.id in self.referee.race.racers
                )
                if not (in_race or seat.watching or seat.ready == message.ready):
                    seat.ready = message.ready
                    self._announcer.note_change()
                return []
            case to_server.Skip():
                if not (self._running and self._running.may_be_skipped_by(seat.id)):
                    raise Refused(ErrorCode.NOT_NOW, "A racer can skip once only bots are running.")
                return self._end_race(self._running, now)
            case to_server.Begin():
                check_host(seat, self.seats)
                check_between_races(self.phase)
                if self._shutdown_at != NEVER:
                    raise Refused(ErrorCode.NOT_NOW, "The server is restarting: wait a moment.")
                if not self.seats.racers():
                    raise Refused(ErrorCode.NOT_NOW, "There is nobody to race yet.")
                return self._count_down(now)
            case to_server.Say() | to_server.Sit() | to_server.Rename():
                return self._requests.grant(seat, message, self.phase, self._unsaved, now)
            case to_server.Join() | to_server.Ping():
                raise Refused(ErrorCode.ALREADY_JOINED, "You have already joined this room.")
            case _:
                return self._obey_host(seat, message, now)

    def _obey_host(self, seat: Seat, order: Order, now: float) -> list[Effect]:
        before = self.settings
        effects = self._orders.obey(seat, order, self.phase, self._running)
        self._active_at = now
        self._announcer.note_change()
        if self.cup and not self.cup.is_over and self.settings != before:
            self.cup.resize(self.settings.rounds)
            self._starter.reset()  # time for everyone to see what has changed
        return effects

    @property
    def _running(self) -> Referee | None:
        return self.referee if self.referee and not self.referee.over else None

    @property
    def _unsaved(self) -> Referee | None:
        return self.referee if self.phase is Phase.RACING else None

    def _review(self, now: float) -> list[Effect]:
        """Do whatever has become due, and work out when to look again."""
        if self.closed:
            return []
        self._release_seats(now)
        starts_at = self._starter.due_at
        effects = self._arrange_bots() + self._advance(now)
        if self._starter.due_at != starts_at and self.phase in (Phase.LOBBY, Phase.RESULTS):
            self._announcer.note_change()
        if self.closed:
            return effects
        if now >= self._announcer.due_at:
            effects += self._announce(now)
        holds = (
            at
            for seat in self.seats
            for at in (seat.host_until, seat.awaited_until, seat.held_until)
            if at > now
        )
        self._review_at = min(self._announcer.due_at, self._phase_deadline(), *holds)
        return effects

    def _release_seats(self, now: float) -> None:
        in_race = self._running.race.racers if self._running else {}
        for seat in self.seats:
            if now >= seat.held_until or (seat.walked_out and seat.id not in in_race):
                self.seats.release(seat)
                self._announcer.note_change()

        if self.phase is not Phase.RACING and self.seats.replace_absent_host(now):
            self._announcer.note_change()

    def _arrange_bots(self) -> list[Effect]:
        news = self._bots.arrange(self.settings, in_race=self.phase is Phase.RACING)
        if news is not None:
            self._announcer.note_change()
        return news or []

    def _advance(self, now: float) -> list[Effect]:
        due = now >= self._phase_deadline()
        if self.phase is Phase.RACING:
            referee = self._running
            if referee is None or not (due or referee.is_done()):
                return []
            if self._is_kept and now < referee.ends_at and referee.is_undecided():
                return self._rest(now, is_cut_off=True)
            return self._end_race(referee, now)
        if self._is_kept:
            self._starter.reset()
            return self._rest(now, is_cut_off=True) if self.phase is Phase.COUNTDOWN else []
        if self._shutdown_at != NEVER:
            return self._close(_SHUTTING_DOWN)
        if self.phase is Phase.COUNTDOWN:
            return self._start(now) if due else []
        if now >= self._expires_at():
            return self._close(_IDLE)
        is_time = self._starter.should_count_down(self.seats.racers(), self.cup, now)
        return self._count_down(now) if is_time else []

    def _phase_deadline(self) -> float:
        if self.phase is Phase.RACING:
            return min(self._running.ends_at, self._shutdown_at) if self._running else NEVER
        if self.phase is Phase.COUNTDOWN:
            return self._starter.due_at if self._next_course else NEVER
        return NEVER if self._is_kept else min(self._starter.due_at, self._expires_at())

    def _expires_at(self) -> float:
        return self._active_at + (IDLE_FOR if self.seats.connected else EMPTY_FOR)

    def _count_down(self, now: float) -> list[Effect]:
        self.referee = self._next_course = None
        self.phase, self._is_cut_off = Phase.COUNTDOWN, False
        self._starter.count_down(self.settings.countdown, self.seats.racers(), now)
        self.scoreboard.next_race(self.settings.rounds)
        order = self.setup.next_race()
        self._next_settings = order.settings
        return [*self._announce(now), *self._tell_daily(self.seats.racers()), order]

    def _start(self, now: float) -> list[Effect]:
        assert self._next_course is not None
        if not self.seats.racers():
            return self._enter(Phase.LOBBY, now)
        self._races += 1
        seed = f"{self.code} {self._races}"
        self.referee = Referee(self._next_course, self._next_settings, self.seats, seed, now)
        return self._enter(Phase.RACING, now) + self.referee.begin(now)

    def _end_race(self, referee: Referee, now: float) -> list[Effect]:
        effects = referee.end(now)
        self.scoreboard.score(referee.race_id, referee.race, referee.identities)
        self.setup.race_ended()
        if self.cup and self.settings.vary:
            self.setup.vary(self.seats)
        return effects

    def _rest(self, now: float, *, is_cut_off: bool) -> list[Effect]:
        """Be between races, as after the last one that counted."""
        self.referee, self._is_cut_off = None, is_cut_off
        # Nobody's one try at the daily maze is spent without their asking.
        self._starter.owes_a_race = is_cut_off and not self.settings.daily
        return self._enter(Phase.RESULTS if self.scoreboard.results else Phase.LOBBY, now)

    def _enter(self, phase: Phase, now: float) -> list[Effect]:
        self.phase, self._active_at = phase, now
        if phase is Phase.LOBBY and self.cup and not self.cup.played:
            self.scoreboard.cup = None
        self._starter.reset()
        # A latecomer who got ready during the race stays ready.
        if phase is not Phase.RESULTS:
            for seat in self.seats:
                seat.ready = False
        return self._announce(now)

    def _close(self, error: Error) -> list[Effect]:
        self.close()
        return [Dismiss(who, error) for who in self.seats.connected]

    def _tell_daily(self, seats: list[Seat]) -> list[Effect]:
        day, is_practice = self.setup.day, self.settings.day is not None
        keys = {seat.id: None if is_practice else seat.records_key for seat in seats}
        return [TellDaily(day, keys)] if day else []

    def _announce(self, now: float) -> list[Effect]:
        return [self._announcer.announce(self.phase, self._starter.due_at, self.cup, now)]
