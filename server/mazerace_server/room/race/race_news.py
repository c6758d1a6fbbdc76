"""A race's start, hints, pickups and finishes: told as they happen, and again to a latecomer."""

from itertools import dropwhile

from mazerace.grid import Position
from mazerace.movement.rule import pickup_indexes
from mazerace.racing.race import Race, Racer
from mazerace.settings.groups import MAX_IN_SIGHT, RoomOptions
from mazerace.wire.to_client import Collected, Finish, Hint, Start
from mazerace_server.room.effects import Outbox
from mazerace_server.room.members.members import Members
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.race.plans import Plans
from mazerace_server.room.race.views import ClearView, HiddenView


class RaceNews:
    def __init__(
        self,
        race_id: str,
        race: Race,
        plans: Plans,
        view: ClearView,
        options: RoomOptions,
        members: Members,
        outbox: Outbox,
    ) -> None:
        self.finishes = 0
        self._race_id = race_id
        self._race = race
        self._plans = plans
        self._view = view
        self._members = members
        self._outbox = outbox
        self._layout = view.layout()
        self._is_public = options.public
        self._is_crowd = len(race.racers) > MAX_IN_SIGHT
        self._hides_rivals = isinstance(view, HiddenView)
        self._people = {members.roster.by_id[who].person for who in race.racers}
        self._overseers_made_from: object = None
        self._known_overseers: list[int] = []
        self._hints: dict[int, tuple[int, list[Position]]] = {}
        """By racer: how many steps they had taken at their latest hint, and that hint's path."""

    def send_start(self, seat: Seat, now_ms: int) -> None:
        who, race, racer = seat.id, self._race, self._race.racers.get(seat.id)
        # Any watcher in a public room could be a racer's second tab.
        could_be_racer = self._is_public or seat.person in self._people
        if race.rules.fog and racer is None and (could_be_racer or self._hides_rivals):
            self._view.progress_only.add(who)
        start = Start(
            pace=race.rules.pace,
            maze=self._layout,
            racers=self._racers_told_to(seat),
            fog=race.rules.fog or None,
            elapsed_ms=now_ms,
            ends_at_ms=race.ends_at_ms,
            hints_left=race.hints_left(who) if racer else 0,
            steps=len(racer.route) if racer else 0,
            seq=self._plans.seqs.get(who, 0),
            race=self._race_id,
            route=racer.route.decode() if racer else "",
            taken=pickup_indexes(racer.state.collected if racer else 0),
            progress_only=who in self._view.progress_only,
            rivals_hidden=self._hides_rivals,
        )
        self._outbox.tell(who, start)
        self._view.send_known_tiles(who)

    def send_all_missed(self, seat: Seat, now_ms: int) -> None:
        who = seat.id
        self.send_start(seat, now_ms)
        self._outbox.tell(who, self._plans.brought_forward(self._view.everyone(who), now_ms))
        self._resend_hint(who)
        for other in self._racers_told_to(seat):
            racer = self._race.racers[other]
            if other != who and self._view.who_may_follow(other, [who]):
                for index in pickup_indexes(racer.state.collected):
                    self._outbox.tell(who, Collected(other, index))
            if racer.time_ms is not None:
                self._outbox.tell(who, Finish(other, racer.time_ms, self._race.ends_at_ms))

    def send_hint(self, who: int, path: list[Position]) -> None:
        self._hints[who] = len(self._race.racers[who].route), path
        self._outbox.tell(who, Hint(path, self._race.hints_left(who)))

    def send_finish_and_pickups(self, racer: Racer, collected_before: int) -> None:
        who, everyone = racer.entrant.id, self._members.roster.audience
        if racer.time_ms is not None:
            self.finishes += 1
            told = list({who, *self._overseers()}) if self._is_crowd else everyone
            self._outbox.send(told, Finish(who, racer.time_ms, self._race.ends_at_ms))
            self._view.note_finish(who)
        for index in pickup_indexes(racer.state.collected ^ collected_before):
            self._outbox.send(self._view.who_may_follow(who, everyone), Collected(who, index))

    def _overseers(self) -> list[int]:
        """A crowd finishes in a rush, so they are found again only if they may have changed."""
        made_from = self._members.roster.audience, self._members.roles.owner
        if made_from != self._overseers_made_from:
            self._overseers_made_from = made_from
            self._known_overseers = self._members.roles.overseers()
        return self._known_overseers

    def _racers_told_to(self, seat: Seat) -> list[int]:
        if not self._is_crowd or self._members.roles.is_overseer(seat):
            return list(self._race.racers)
        return [seat.id] if seat.id in self._race.racers else []

    def _resend_hint(self, who: int) -> None:
        """The racer has paid for it, so they get back the part that they haven't walked."""
        if who not in self._hints:
            return
        steps, path = self._hints[who]
        route = self._race.racers[who].route.decode()
        walked = set(self._race.course.movement.path_of(route)[steps + 1 :])
        if rest := list(dropwhile(lambda tile: tile in walked, path)):
            self._outbox.tell(who, Hint(rest, self._race.hints_left(who)))
