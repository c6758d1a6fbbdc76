"""A cup: several races, with points by place. A room's snapshot stores it as it is."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from mazerace.names import Name, distinct_name
from mazerace.racing.run import Standing
from mazerace.wire.to_client import CupProgress, CupRow, CupTable
from mazerace_server.room.rulings import ERASED, Ruling

POINTS = (10, 8, 6, 5, 4, 3, 2, 1)
"""By place. Any later finisher gets the last of these, and a racer who doesn't finish gets 0."""


class Placing(NamedTuple):
    identity: str
    standing: Standing
    rank: int
    """The place, which racers who tied share."""

    @property
    def points(self) -> int:
        return POINTS[min(self.rank, len(POINTS)) - 1] if self.standing.finished else 0


class CupEntrant(Struct, frozen=True):
    id: int
    """The seat that they last raced in."""
    name: Name
    bot: bool
    first_round: int
    points: tuple[int, ...]
    """For every round so far, including those that they missed."""


class Cup(Struct, frozen=True):
    rounds: int
    races: tuple[str, ...] = ()
    """The id of each round's race."""
    entrants: dict[str, CupEntrant] = {}
    """By identity, so that points outlast a seat."""

    @property
    def played(self) -> int:
        return len(self.races)

    @property
    def is_over(self) -> bool:
        return self.played >= self.rounds

    def resized(self, rounds: int) -> Self:
        """Asking for no more rounds than have been raced ends the cup as it stands."""
        return replace(self, rounds=max(rounds, self.played))

    def with_round(self, race_id: str, placings: Iterable[Placing]) -> Self:
        entrants = {who: replace(it, points=(*it.points, 0)) for who, it in self.entrants.items()}
        for placing in placings:
            standing, known = placing.standing, self.entrants.get(placing.identity)
            first_round = known.first_round if known else self.played + 1
            points = (*(known.points if known else [0] * self.played), placing.points)
            entrants[placing.identity] = CupEntrant(
                standing.id, standing.name, standing.bot, first_round, points
            )
        return replace(self, races=(*self.races, race_id), entrants=entrants)

    def without_points_of(self, race_id: str) -> Self:
        """The round still counts as played, but nobody has points from it."""
        if race_id not in self.races:
            return self
        index = self.races.index(race_id)
        entrants = {
            who: replace(it, points=(*it.points[:index], 0, *it.points[index + 1 :]))
            for who, it in self.entrants.items()
        }
        return replace(self, entrants=entrants)

    def without_name(self, ruling: Ruling) -> Self:
        entrants = {
            who: replace(it, name=ERASED) if ruling.erases(who, it.name) else it
            for who, it in self.entrants.items()
        }
        return replace(self, entrants=entrants)

    def progress(self) -> CupProgress:
        return CupProgress(self.played, self.rounds)

    def table(self, left_out: Collection[str], seats: Mapping[str, tuple[int, int]]) -> CupTable:
        """`seats` has each racer's seat and look, by identity."""
        entrants = [
            replace(it, id=seats[who][0]) if who in seats else it
            for who, it in self.entrants.items()
            if who not in left_out
        ]
        looks = dict(seats.values())
        # A name is free again once its player leaves, so two entrants can have the same one.
        names: list[str] = []
        for index, entrant in enumerate(entrants):
            names.append(distinct_name(entrant.name, names))
            entrants[index] = replace(entrant, name=names[-1])
        earlier = [it for it in entrants if it.first_round < self.played]
        earlier.sort(key=lambda it: _ranking_key(it.points[:-1]), reverse=True)
        entrants.sort(key=lambda it: _ranking_key(it.points), reverse=True)
        rows = [
            CupRow(
                name=it.name,
                points=sum(it.points),
                id=it.id,
                bot=it.bot,
                gained=it.points[-1],
                moved=earlier.index(it) - place if it in earlier else 0,
                wins=it.points.count(POINTS[0]),
                look=looks.get(it.id),
            )
            for place, it in enumerate(entrants)
        ]
        return CupTable(self.played, self.rounds, rows)


def _ranking_key(points: tuple[int, ...]) -> tuple[object, ...]:
    """Ties go to the better best round, second best and so on, and then to the later round."""
    return sum(points), sorted(points, reverse=True), points[::-1]
