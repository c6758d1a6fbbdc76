"""A cup: several races, with points by place."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from mazerace.racing.run import Standing
from mazerace.wire.to_client import CupProgress, CupRow, CupTable

POINTS = (10, 8, 6, 5, 4, 3, 2, 1)
"""By place. Everyone else who finishes gets the last, and a racer who doesn't gets none."""


class Placing(NamedTuple):
    identity: str
    standing: Standing
    rank: int
    """The place, which racers who tied share."""


@dataclass
class _Entrant:
    latest: Standing
    points: list[int] = field(default_factory=list)
    """For every round so far, including those that they missed."""

    def merit(self) -> tuple[object, ...]:
        """Ties go to the better best round, second best and so on; then to the later round."""
        return sum(self.points), sorted(self.points, reverse=True), self.points[::-1]


class Cup:
    """Entrants are kept by identity, so their points outlive their seats."""

    def __init__(self, rounds: int) -> None:
        self.rounds = rounds
        self.played = 0
        self._entrants: dict[str, _Entrant] = {}
        self._order_before: list[str] = []

    @property
    def is_over(self) -> bool:
        return self.played >= self.rounds

    def resize(self, rounds: int) -> None:
        """No more than have been raced ends the cup as it stands."""
        if not self.is_over:
            self.rounds = max(rounds, self.played)

    def score(self, placings: Iterable[Placing]) -> None:
        self._order_before = self._order()
        gained = {}
        for identity, standing, rank in placings:
            self._entrants.setdefault(
                identity, _Entrant(standing, [0] * self.played)
            ).latest = standing
            gained[identity] = POINTS[min(rank, len(POINTS)) - 1] if standing.finished else 0
        for identity, entrant in self._entrants.items():
            entrant.points.append(gained.get(identity, 0))
        self.played += 1

    def progress(self) -> CupProgress:
        return CupProgress(self.played, self.rounds)

    def table(self) -> CupTable:
        before = {identity: place for place, identity in enumerate(self._order_before)}
        rows = []
        for place, identity in enumerate(self._order()):
            latest, points = self._entrants[identity].latest, self._entrants[identity].points
            moved, wins = before.get(identity, place) - place, points.count(POINTS[0])
            rows.append(
                CupRow(latest.name, sum(points), latest.id, latest.bot, points[-1], moved, wins)
            )
        return CupTable(self.played, self.rounds, rows)

    def _order(self) -> list[str]:
        """Of those who are equal in every round, whoever entered first."""
        return sorted(self._entrants, key=lambda it: self._entrants[it].merit(), reverse=True)
