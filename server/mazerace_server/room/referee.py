"""A race as a room runs it: moves and hints in, ticks out."""

import math
import secrets
from itertools import dropwhile

from mazerace.maze import Position
from mazerace.racing.course import Course
from mazerace.racing.race import Entrant, Race, Racer
from mazerace.racing.rules import Refusal
from mazerace.racing.run import path_of
from mazerace.racing.settings import Settings
from mazerace.tour import Taken, indexes_in
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import (
    Checkpoint,
    Finish,
    Hint,
    Rejected,
    Start,
)
from mazerace.wire.to_server import Move
from mazerace_server.refused import Refused
from mazerace_server.room.bot_runs import BotRuns
from mazerace_server.room.effects import Effect, NoteAttempts, SaveRace, Send
from mazerace_server.room.seat import Seat
from mazerace_server.room.seats import Seats
from mazerace_server.room.views import ClearView, FogView

TICK = 0.05
# Once only the room's bots are left, each tick runs this much of their race.
_FAST_FORWARD_MS = 2500


class Referee:
    def __init__(
        self, course: Course, settings: Settings, seats: Seats, seed: str, now: float
    ) -> None:
        """The room's bots take their chances from `seed`."""
        racers = seats.racers() + seats.bots()
        self.race = Race(course, settings, (Entrant(s.id, s.name, s.bot) for s in racers))
        self.race_id = secrets.token_hex(8)
        self.over = False
        self.identities = {seat.id: seat.identity for seat in racers}
        self._hints: dict[int, tuple[int, list[Position]]] = {}
        """Each racer's latest, with the steps that they had taken by then."""
        self._seats = seats
        self._began_at = now
        self._key_hashes = {seat.id: seat.records_key for seat in racers if seat.records_key}
        self._seqs = dict.fromkeys(self.race.racers, 0)
        self._moved: set[int] = set()
        self._view = (
            FogView(self.race, self._seqs, settings.fog)
            if settings.fog
            else ClearView(self.race, self._seqs)
        )
        self._bots = BotRuns(self.race, self._view, racers, seed)
        self._skipped_ms = 0
        self._quiet_until = now
        self.tick_at = now + self._bots.due_ms / 1000

    @property
    def ends_at(self) -> float:
        return self._began_at + self.race.ends_at_ms / 1000

    @property
    def is_hurrying_bots(self) -> bool:
        return self._skipped_ms > 0

    def begin(self, now: float) -> list[Effect]:
        day, players = self.race.course.day, list(self._key_hashes.values())
        is_practice = self.race.settings.day is not None
        attempts = [NoteAttempts(self.race_id, day, players)] if day and not is_practice else []
        return [*attempts, *self._start(self._seats.connected, now)]

    def _start(self, audience: list[int], now: float) -> list[Effect]:
        layout, settings = self._view.layout(), self.race.settings
        effects: list[Effect] = []
        for who in audience:
            racer = self.race.racers.get(who)
            start = Start(
                pace=settings.pace,
                maze=layout,
                racers=list(self.race.racers),
                fog=settings.fog or None,
                elapsed_ms=self._ms(now),
                ends_at_ms=self.race.ends_at_ms,
                hints_left=self.race.hints_left(who) if racer else 0,
                steps=len(racer.route) if racer else 0,
                seq=self._seqs.get(who, 0),
                race=self.race_id,
                route=racer.route.decode() if racer else "",
                taken=indexes_in(racer.taken if racer else 0),
            )
            effects += [Send([who], start), *self._view.known_tiles(who)]
        return effects

    def catch_up(self, who: int, now: float) -> list[Effect]:
        """Everything that someone who arrives, or comes back, has missed."""
        effects = [*self._start([who], now), Send([who], self._view.everyone(who))]
        effects += self._rest_of_hint(who)
        for other, racer in self.race.racers.items():
            if other != who and self._view.who_may_follow(other, [who]):
                effects += [Send([who], Checkpoint(other, it)) for it in indexes_in(racer.taken)]
            if racer.time_ms is not None:
                effects.append(Send([who], Finish(other, racer.time_ms, self.race.ends_at_ms)))
        return effects

    def move(self, seat: Seat, move: Move, now: float) -> list[Effect]:
        who = seat.id
        racer = self.race.racers.get(who)
        if racer is None or self.over:
            at = racer.position if racer else None
            return [Send([who], Rejected(move.seq, Refusal.NOT_RACING, at))]
        if move.seq <= self._seqs[who]:
            return []  # sent twice, or overtaken
        self._seqs[who] = move.seq
        taken = racer.taken
        effects = self._view.step(who, move.dir, self._ms(now), seat.ping_ms or 0)
        if not isinstance(effects, list):
            return [Send([who], Rejected(move.seq, effects, racer.position))]
        if self.tick_at > self._quiet_until:
            self.tick_at = max(now, self._quiet_until)
        self._moved.add(who)
        if racer.taken != taken or racer.time_ms is not None:
            effects += self._news_of(racer, taken)
            effects += [] if racer.time_ms is None else self._view.after_finish(who)
        return effects

    def _news_of(self, racer: Racer, taken_before: Taken) -> list[Effect]:
        who, everyone = racer.entrant.id, self._seats.connected
        if racer.time_ms is not None:
            return [Send(everyone, Finish(who, racer.time_ms, self.race.ends_at_ms))]
        audience = self._view.who_may_follow(who, everyone)
        return [
            Send(audience, Checkpoint(who, it)) for it in indexes_in(racer.taken ^ taken_before)
        ]

    def is_running(self, who: int, now: float) -> bool:
        return self.race.is_running(who, self._ms(now))

    def hint(self, who: int, now: float) -> list[Effect]:
        path = self.race.hint(who, self._view.time_of(who, self._ms(now)))
        if path is None:
            raise Refused(ErrorCode.NO_HINTS, "You have no hints left.")
        self._hints[who] = len(self.race.racers[who].route), path
        return [Send([who], Hint(path, self.race.hints_left(who)))]

    def _rest_of_hint(self, who: int) -> list[Effect]:
        """It was paid for, so it comes back with the racer."""
        if who not in self._hints:
            return []
        (steps, path), maze = self._hints[who], self.race.course.maze
        since = set(path_of(self.race.racers[who].route.decode(), maze, maze.start)[steps + 1 :])
        rest = list(dropwhile(since.__contains__, path))
        return [Send([who], Hint(rest, self.race.hints_left(who)))] if rest else []

    def tick(self, now: float) -> list[Effect]:
        effects = self._run_bots(now) if self._bots.running else []
        moved, self._moved = self._moved, set()
        # After a quiet tick the ticking stops, and the next step goes out at once.
        is_busy = moved or self.is_hurrying_bots
        self._quiet_until = now + TICK if is_busy else now
        self.tick_at = self._quiet_until if is_busy else self._began_at + self._bots.due_ms / 1000
        return effects + self._view.tick(moved, self._seats.connected) if moved else effects

    def _run_bots(self, now: float) -> list[Effect]:
        """Their steps wait for the tick, which is when anyone would hear of them."""
        if self._is_only_for_bots():
            self._skipped_ms += _FAST_FORWARD_MS
        effects: list[Effect] = []
        for who, way, at_ms in self._bots.steps_until(self._ms(now) + self._skipped_ms):
            racer = self.race.racers[who]
            taken = racer.taken
            self._view.step(who, way, at_ms, 0)
            self._moved.add(who)
            if racer.taken != taken or racer.time_ms is not None:
                effects += self._news_of(racer, taken)
        return effects

    def _is_only_for_bots(self) -> bool:
        """Whether everyone else is done, and somebody is waiting to hear how they placed."""
        others = self._seats.racers()
        return any(self.has_finished(seat.id) for seat in others) and not self._still_running()

    def is_done(self) -> bool:
        return not (self._still_running() or (self._bots.running and self._is_only_for_bots()))

    def is_undecided(self) -> bool:
        """Somebody is still running, and only the room's own bots may have finished."""
        finishers = (seat for seat in self._seats.racers() if self.has_finished(seat.id))
        return bool(self._still_running()) and not any(finishers)

    def has_finished(self, who: int) -> bool:
        return who in self.race.racers and self.race.racers[who].time_ms is not None

    def _still_running(self) -> list[Seat]:
        """The racers worth waiting for. One who walked out counts only if nobody is waiting."""
        unfinished = (who for who, racer in self.race.racers.items() if racer.time_ms is None)
        seats = (self._seats.by_id.get(who) for who in unfinished)
        return [
            s for s in seats if s and not s.level and not (s.walked_out and self._seats.connected)
        ]

    def may_be_skipped_by(self, who: int) -> bool:
        return who in self.race.racers and all(seat.bot for seat in self._still_running())

    def excuse(self, who: int) -> None:
        """A racer who is put out before finishing loses nothing on their record."""
        if not self.has_finished(who):
            self._key_hashes.pop(who, None)

    def end(self, now: float) -> list[Effect]:
        effects = self.tick(now)
        self.over, self.tick_at = True, math.inf
        return [*effects, SaveRace(self.race_id, self.race, self._key_hashes)]

    def _ms(self, now: float) -> int:
        return round((now - self._began_at) * 1000)
