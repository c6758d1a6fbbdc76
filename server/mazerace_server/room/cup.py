"""A cup: several races, with points by place."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec import Struct

from mazerace.names import distinct_name
from mazerace.racing.run import Standing
from mazerace.wire.to_client import CupProgress, CupRow, CupTable

POINTS = (10, 8, 6, 5, 4, 3, 2, 1)
"""By place. Everyone else who finishes gets the last, and a racer who doesn't gets none."""


class Placing(NamedTuple):
    identity: str
    standing: Standing
    rank: int
    """The place, which racers who tied share."""


class CupEntrant(Struct):
    latest: Standing
    points: list[int]
    """For every round so far, including those that they missed."""

    def merit(self) -> tuple[object, ...]:
        """Ties go to the better best round, second best and so on; then to the later round."""
        return sum(self.points), sorted(self.points, reverse=True), self.points[::-1]


class Cup(Struct):
    """Entrants are kept by identity, so their points outlive their seats.

    A room's snapshot holds it as it is, so its fields are a stored format.
    """

    rounds: int
    played: int = 0
    entrants: dict[str, CupEntrant] = {}
    order_before: list[str] = []

    @property
    def is_over(self) -> bool:
        return self.played >= self.rounds

    def resize(self, rounds: int) -> None:
        """No more than have been raced ends the cup as it stands."""
        if not self.is_over:
            self.rounds = max(rounds, self.played)

    def score(self, placings: Iterable[Placing]) -> None:
        self.order_before = self._order()
        gained = {}
        for identity, standing, rank in placings:
            newcomer = CupEntrant(standing, [0] * self.played)
            self.entrants.setdefault(identity, newcomer).latest = standing
            gained[identity] = POINTS[min(rank, len(POINTS)) - 1] if standing.finished else 0
        for identity, entrant in self.entrants.items():
            entrant.points.append(gained.get(identity, 0))
        self.played += 1

    def withdraw(self, is_out: Callable[[str], bool]) -> None:
        self.entrants = {it: entrant for it, entrant in self.entrants.items() if not is_out(it)}

    def progress(self) -> CupProgress:
        return CupProgress(self.played, self.rounds)

    def table(self) -> CupTable:
        before = {identity: place for place, identity in enumerate(self.order_before)}
        names: dict[str, str] = {}
        for identity, entrant in self.entrants.items():  # a name is free again once one leaves
            names[identity] = distinct_name(entrant.latest.name, names.values())
        rows = []
        for place, identity in enumerate(self._order()):
            latest, points = self.entrants[identity].latest, self.entrants[identity].points
            moved, wins = before.get(identity, place) - place, points.count(POINTS[0])
            name = names[identity]
            rows.append(CupRow(name, sum(points), latest.id, latest.bot, points[-1], moved, wins))
        return CupTable(self.played, self.rounds, rows)

    def _order(self) -> list[str]:
        """Of those who are equal in every round, whoever entered first."""
        return sorted(self.entrants, key=lambda it: self.entrants[it].merit(), reverse=True)
