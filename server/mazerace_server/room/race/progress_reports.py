"""How far each racer has got, told in a way that gives no route away."""

import math

from mazerace.racing.race import Race, Racer
from mazerace.wire.to_client import Place, Places, Progress
from mazerace_server.room.effects import Outbox
from mazerace_server.room.excerpts import excerpt
from mazerace_server.room.members.members import Members
from mazerace_server.room.members.moderation import REMOVED_NAME
from mazerace_server.room.race.plans import Plans

_STUCK_AFTER_MS = 10_000
"""Without getting any further than before."""
_LEADERS, _NEIGHBOURS = 3, 1


class ProgressReports:
    def __init__(
        self, race: Race, plans: Plans, members: Members, outbox: Outbox, *, to_racers: bool
    ) -> None:
        self._race = race
        self._plans = plans
        self._members = members
        self._outbox = outbox
        self._to_racers = to_racers
        self._furthest = dict.fromkeys(race.racers, (0, 0))
        """By racer: the furthest that they have been, and when they got there."""
        self._sent_places: dict[int, Places] = {}
        self._sent_progress: dict[int, Progress] = {}

    def forget_what_was_sent(self, who: int) -> None:
        self._sent_places.pop(who, None)
        self._sent_progress.pop(who, None)

    def send(self, now_ms: int) -> None:
        """To each player whose report has changed."""
        places = self._places(now_ms)
        progress = Progress([(it.id, it.percent, self._is_stuck(it, now_ms)) for it in places])
        overseers = self._members.roles.overseers()
        if behind := [who for who in overseers if self._sent_progress.get(who) != progress]:
            self._sent_progress |= dict.fromkeys(behind, progress)
            self._outbox.send(behind, progress)
        if self._to_racers:
            self._send_places(places)

    def _send_places(self, places: list[Place]) -> None:
        finished = sum(it.time_ms is not None for it in places)
        connected, ends_at_ms = set(self._members.roster.audience), self._race.ends_at_ms
        for index, place in enumerate(places):
            if place.id in connected:
                shown = excerpt(places, index, _LEADERS, _NEIGHBOURS)
                report = Places(shown, len(places), finished, ends_at_ms)
                if report != self._sent_places.get(place.id):
                    self._sent_places[place.id] = report
                    self._outbox.tell(place.id, report)

    def _places(self, now_ms: int) -> list[Place]:
        racers, shortest = self._race.racers, self._race.course.shortest
        distances = {who: self._distance(racer, now_ms) for who, racer in racers.items()}
        merits = {
            who: (racer.time_ms, len(racer.route)) if racer.time_ms else (math.inf, -distances[who])
            for who, racer in racers.items()
        }
        removed = {who for it in self._members.moderation.removals for who in it.seat_ids}
        places: list[Place] = []
        for who in sorted(merits, key=merits.__getitem__):
            if distances[who] > self._furthest[who][0]:
                self._furthest[who] = distances[who], now_ms
            is_tie = places and merits[places[-1].id] == merits[who]
            rank = places[-1].rank if is_tie else len(places) + 1
            time_ms, it = racers[who].time_ms, racers[who].entrant
            percent = 100 if time_ms else max(0, min(99, 100 * distances[who] // shortest))
            name = REMOVED_NAME if who in removed else it.name
            places.append(Place(who, name, it.look or 0, rank, percent, time_ms, it.team))
        return places

    def _distance(self, racer: Racer, now_ms: int) -> int:
        """In fog, the steps left would tell a racer which way is right."""
        if self._race.rules.fog:
            return len(racer.route)
        course, state = self._race.course, self._plans.state_at(racer.entrant.id, now_ms)
        return course.shortest - course.steps_left.at(state)

    def _is_stuck(self, place: Place, now_ms: int) -> bool:
        return place.time_ms is None and now_ms - self._furthest[place.id][1] >= _STUCK_AFTER_MS
