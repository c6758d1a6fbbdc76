"""A race as a room runs it: dashes and hints in, ticks out."""

import math
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from mazerace.grid import Direction, Position
from mazerace.movement.rule import pickup_indexes
from mazerace.racing.course import Course
from mazerace.racing.race import Entrant, Race, Racer
from mazerace.racing.rules import Refusal
from mazerace.settings.grouped import Settings
from mazerace.settings.groups import MAX_IN_SIGHT
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Collected, Error, Finish, Hint, Rejected, Start
from mazerace_server.refused import Refused
from mazerace_server.room.effects import Outbox
from mazerace_server.room.members.members import Members
from mazerace_server.room.members.seat import SEAT_HELD_FOR, Seat
from mazerace_server.room.race.bot_runs import BotRuns
from mazerace_server.room.race.fog_views import FogView, HiddenFogView
from mazerace_server.room.race.plans import Plans
from mazerace_server.room.race.progress_reports import ProgressReports
from mazerace_server.room.race.stepper import Stepper
from mazerace_server.room.race.views import ClearView, HiddenView
from mazerace_server.room.rulings import ERASED, Ruling

TICK = 0.04
"""News of a step waits this long, so that the steps which follow it share its tick."""
# Once only the room's bots are left, each tick runs this much of their race.
_FAST_FORWARD_MS = 2500
_REPORT_EVERY = 0.5
# Checking a route as it arrives would say where the walls are.
_DASH_IN_FOG = Error(ErrorCode.DASH_IN_FOG, "In fog, send each step as a move.")
_VIEWS: dict[tuple[bool, bool], type[ClearView]] = {
    (False, False): ClearView,
    (True, False): FogView,
    (False, True): HiddenView,
    (True, True): HiddenFogView,
}
"""By whether there is fog, and whether rivals are hidden."""


class Referee:
    def __init__(
        self,
        race_id: str,
        course: Course,
        settings: Settings,
        members: Members,
        outbox: Outbox,
        now: float,
    ) -> None:
        """Only the racers who are present are entered."""
        roster = members.roster
        seats = roster.present_racers() + roster.bots()
        self.race_id = race_id
        self.settings = settings
        entrants = (Entrant(it.id, it.name, it.bot, it.look, members.teams.of(it)) for it in seats)
        self.race = race = Race(course, settings.rules, entrants)
        self.identities = {seat.id: seat.identity for seat in seats}
        self.key_hashes = {seat.id: seat.records_key for seat in seats if seat.records_key}
        self._people = {seat.person for seat in seats}
        self._roster = roster
        self._roles = members.roles
        self._outbox = outbox
        self._began_at = now
        self._hints: dict[int, tuple[int, list[Position]]] = {}
        """By racer: how many steps they had taken at their latest hint, and that hint's path."""
        self._plans = plans = Plans(race)
        self._seqs = plans.seqs
        self._finishes = 0
        self._is_crowd = len(seats) > MAX_IN_SIGHT
        self._hides_rivals = settings.room.rivals == "hidden" or self._is_crowd
        view_type = _VIEWS[bool(settings.rules.fog), self._hides_rivals]
        self._view = view_type(race, plans, outbox, {seat.id for seat in roster.bots()})
        self._layout = self._view.layout()
        self._reports = ProgressReports(race, plans, members, outbox, to_racers=self._hides_rivals)
        self._report_at = now if self._hides_rivals or not settings.room.auto_start else math.inf
        self._stepper = Stepper(race, plans, self._view, outbox, self._send_finish_and_pickups)
        self._bots = BotRuns(race, self._view, self._stepper, seats, course.maze.fingerprint())
        self._has_bots = bool(roster.bots())
        self._skipped_ms = 0
        self.tick_at = self._idle_until()

    @property
    def ends_at(self) -> float:
        return self._began_at + self.race.ends_at_ms / 1000

    def send_start(self, seat: Seat, now: float) -> None:
        who, rules, racer = seat.id, self.race.rules, self.race.racers.get(seat.id)
        # Any watcher in a public room could be a racer's second tab.
        could_be_racer = self.settings.room.public or seat.person in self._people
        if rules.fog and racer is None and (could_be_racer or self._hides_rivals):
            self._view.progress_only.add(who)
        start = Start(
            pace=rules.pace,
            maze=self._layout,
            racers=list(self.race.racers) if self._hears_of_all(seat) else [who] if racer else [],
            fog=rules.fog or None,
            elapsed_ms=self._ms(now),
            ends_at_ms=self.race.ends_at_ms,
            hints_left=self.race.hints_left(who) if racer else 0,
            steps=len(racer.route) if racer else 0,
            seq=self._seqs.get(who, 0),
            race=self.race_id,
            route=racer.route.decode() if racer else "",
            taken=pickup_indexes(racer.state.collected if racer else 0),
            progress_only=who in self._view.progress_only,
            rivals_hidden=self._hides_rivals,
        )
        self._outbox.tell(who, start)
        self._view.send_known_tiles(who)

    def catch_up(self, seat: Seat, now: float) -> None:
        """Send everything that someone who arrives, or comes back, has missed."""
        who = seat.id
        self.stop_dash(who, now)
        self.send_start(seat, now)
        self._outbox.tell(who, self._plans.brought_forward(self._view.everyone(who), self._ms(now)))
        self._resend_hint(who)
        self._reports.forget_what_was_sent(who)
        hears_of_all = self._hears_of_all(seat)
        for other, racer in self.race.racers.items():
            if other != who and self._view.who_may_follow(other, [who]):
                for index in pickup_indexes(racer.state.collected):
                    self._outbox.tell(who, Collected(other, index))
            if racer.time_ms is not None and (hears_of_all or other == who):
                self._outbox.tell(who, Finish(other, racer.time_ms, self.race.ends_at_ms))

    def dash(self, seat: Seat, seq: int, ways: Sequence[Direction], now: float) -> bool:
        """A move is a dash of one step. Returns whether the racer has now finished."""
        who, stepper = seat.id, self._stepper
        racer = self.race.racers.get(who)
        if racer is None:
            self._outbox.tell(who, Rejected(seq, Refusal.NOT_RACING, None))
            return False
        if seq <= self._seqs[who]:  # It was sent twice, or has been overtaken.
            self._correct_if_ran_out(seat, now)
            return False
        if len(ways) > 1 and self.race.rules.fog:
            self._outbox.tell(who, _DASH_IN_FOG)
            return False
        was_running = racer.time_ms is None
        stepper.dash(who, seq, ways, round((now - self._began_at) * 1000), seat.ping_ms or 0)
        if now + TICK < self.tick_at and stepper.moved:
            self.tick_at = now + TICK
        return was_running and racer.time_ms is not None

    def stop_dash(self, who: int, now: float) -> None:
        """For a racer who has gone, and who so can't turn back."""
        self._stepper.stop(who, self._ms(now))
        self._tick_soon(now)

    def stop_every_dash(self, now: float) -> None:
        for who in list(self._plans.by_racer):
            self._stepper.stop(who, self._ms(now) + self._skipped_ms)

    def hint(self, who: int, seq: int | None, now: float) -> None:
        """Raises Refused."""
        self._stepper.catch_up_with(who, self._ms(now), seq)
        self._tick_soon(now)
        if not self.is_running(who, now):
            raise Refused(ErrorCode.NOT_RACING, "Hints are for racers during a race.")
        path = self.race.hint(who, self._view.time_of(who, self._ms(now)))
        if path is None:
            raise Refused(ErrorCode.NO_HINTS, "You have no hints left.")
        self._hints[who] = len(self.race.racers[who].route), path
        self._outbox.tell(who, Hint(path, self.race.hints_left(who)))

    def tick(self, now: float) -> bool:
        """Returns whether the race may now be over, or due to end sooner."""
        finishes, stepper = self._finishes, self._stepper
        if self._has_bots:
            self._run_bots(now)
        if self._plans.by_racer:
            stepper.settle_ended_plans(self._ms(now) + self._skipped_ms)
        moved, stepper.moved = stepper.moved, set()
        if moved:
            self._view.send_tick(moved, self._roster.audience)
        if now >= self._report_at:
            self._report_at = now + _REPORT_EVERY
            self._reports.send(self._ms(now))
        self.tick_at = now + TICK if self._skipped_ms else max(now + TICK, self._idle_until())
        return self._finishes != finishes or self._skipped_ms > 0

    def change_entrant(self, who: int, **changes: Any) -> None:
        if racer := self.race.racers.get(who):
            racer.entrant = racer.entrant._replace(**changes)

    def erase(self, ruling: Ruling) -> None:
        for who, racer in self.race.racers.items():
            if ruling.erases(self.identities[who], racer.entrant.name):
                self.change_entrant(who, name=ERASED)
                self.key_hashes.pop(who, None)

    def is_running(self, who: int, now: float) -> bool:
        return self.race.is_running(who, self._ms(now))

    def is_kept_in_fog(self, who: int) -> bool:
        """Whether a player must not hear from those who see more of this race."""
        is_racer = who in self.race.racers
        return bool(self.race.rules.fog) and (is_racer or who in self._view.progress_only)

    def is_done(self, now: float) -> bool:
        if now >= self.ends_at:
            return True
        if self._awaited(now):
            return False
        are_bots_running = self._bots.is_any_running(self._ms(now) + self._skipped_ms)
        return not (are_bots_running and self._has_player_finished())

    def is_undecided(self, now: float) -> bool:
        """Somebody is still running, and only the room's own bots may have finished."""
        return not (self.is_done(now) or self._has_player_finished())

    def may_be_skipped_by(self, who: int, now: float) -> bool:
        return who in self.race.racers and all(seat.bot for seat in self._awaited(now))

    def is_only_person(self, who: int) -> bool:
        """Whether this racer has no rivals but bots, and no finish to lose."""
        people = [it for it in self.race.racers.values() if not it.entrant.bot]
        return [(it.entrant.id, it.time_ms) for it in people] == [(who, None)]

    def _idle_until(self) -> float:
        due_ms = min(self._bots.due_ms, self._plans.due_ms)
        return min(self._began_at + due_ms / 1000, self._report_at)

    def _hears_of_all(self, seat: Seat) -> bool:
        return not self._is_crowd or self._roles.is_overseer(seat)

    def _send_finish_and_pickups(self, racer: Racer, collected_before: int) -> None:
        who, everyone = racer.entrant.id, self._roster.audience
        if racer.time_ms is not None:
            self._finishes += 1
            told = list({who, *self._roles.overseers()}) if self._is_crowd else everyone
            self._outbox.send(told, Finish(who, racer.time_ms, self.race.ends_at_ms))
            self._view.note_finish(who)
        for index in pickup_indexes(racer.state.collected ^ collected_before):
            self._outbox.send(self._view.who_may_follow(who, everyone), Collected(who, index))

    def _resend_hint(self, who: int) -> None:
        """The racer has paid for it, so they get back the part that they haven't walked."""
        if who not in self._hints:
            return
        steps, path = self._hints[who]
        route = self.race.racers[who].route.decode()
        walked = set(self.race.course.movement.path_of(route)[steps + 1 :])
        if rest := list(dropwhile(lambda tile: tile in walked, path)):
            self._outbox.tell(who, Hint(rest, self.race.hints_left(who)))

    def _correct_if_ran_out(self, seat: Seat, now: float) -> None:
        """A turn-back came after its dash had been run to the end, so say where that led."""
        if seat.id in self._stepper.ran_out and self.is_running(seat.id, now):
            self._stepper.ran_out.discard(seat.id)
            self.catch_up(seat, now)

    def _tick_soon(self, now: float) -> None:
        if self._stepper.moved:
            self.tick_at = min(self.tick_at, now + TICK)

    def _run_bots(self, now: float) -> None:
        """Bots dash only at a tick, since nobody would be told of it any sooner."""
        if self._finishes and self._has_player_finished() and not self._awaited(now):
            self._skipped_ms += _FAST_FORWARD_MS
        self._bots.dash_until(self._ms(now) + self._skipped_ms)

    def _entered(self) -> list[tuple[Seat, Racer]]:
        """The race's racers, apart from the room's own bots and anybody who has been removed."""
        racers = self.race.racers
        return [(seat, racers[seat.id]) for seat in self._roster.racers() if seat.id in racers]

    def _has_player_finished(self) -> bool:
        return any(racer.time_ms is not None for _, racer in self._entered())

    def _awaited(self, now: float) -> list[Seat]:
        """The unfinished racers to wait for. Absent ones get longer if nobody else is waiting."""
        is_anyone_here = self._roster.is_anyone_present
        is_racer_here = bool(self._roster.present_racers())

        def is_awaited(seat: Seat) -> bool:
            is_recent = not seat.has_been_away(SEAT_HELD_FOR, now)
            if seat.has_left:
                return is_recent and not is_anyone_here
            return is_recent or not is_racer_here

        return [seat for seat, it in self._entered() if it.time_ms is None and is_awaited(seat)]

    def _ms(self, now: float) -> int:
        return round((now - self._began_at) * 1000)
