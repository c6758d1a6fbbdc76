"""A cup: several races, with points by place or by score. A room's snapshot stores it as it is."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from mazerace.names import Name
from mazerace.racing.run import Standing
from mazerace.wire.to_client import CupProgress
from mazerace_server.room.rulings import ERASED, Ruling

POINTS = (10, 8, 6, 5, 4, 3, 2, 1)
"""By place. Any later finisher gets the last of these, and a racer who doesn't finish gets 0."""


class Placing(NamedTuple):
    identity: str
    standing: Standing
    rank: int
    """The place, which racers who tied share."""

    @property
    def is_win(self) -> bool:
        return self.rank == 1 and self.standing.finished

    def points(self, *, by_score: bool) -> int:
        if not self.standing.finished:
            return 0
        return max(1, self.standing.score) if by_score else POINTS[min(self.rank, len(POINTS)) - 1]


class RoundRun(Struct, frozen=True, array_like=True):
    time_ms: int | None
    score: int
    hints: int
    team: int | None
    is_win: bool


class CupEntrant(Struct, frozen=True):
    id: int
    """The seat that they last raced in."""
    name: Name
    bot: bool
    first_round: int
    points: tuple[int, ...]
    """For every round so far, including those that they missed."""
    runs: dict[int, RoundRun] = {}
    """By the index of the round, for those that they raced."""

    @property
    def team(self) -> int | None:
        """In their latest round."""
        return self.runs[max(self.runs)].team if self.runs else None


class Cup(Struct, frozen=True):
    rounds: int
    races: tuple[str, ...] = ()
    """The id of each round's race."""
    entrants: dict[str, CupEntrant] = {}
    """By identity, so that points outlast a seat."""
    by_score: bool = False
    teams: int = 0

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
            gained = placing.points(by_score=self.by_score)
            points = (*(known.points if known else [0] * self.played), gained)
            run = RoundRun(
                standing.time_ms, standing.score, standing.hints, standing.team, placing.is_win
            )
            runs = (known.runs if known else {}) | {self.played: run}
            entrants[placing.identity] = CupEntrant(
                standing.id, standing.name, standing.bot, first_round, points, runs
            )
        return replace(self, races=(*self.races, race_id), entrants=entrants)

    def without_points_of(self, race_id: str) -> Self:
        """The round still counts as played, but nobody has points from it."""
        if race_id not in self.races:
            return self
        index = self.races.index(race_id)
        entrants = {
            who: replace(
                it,
                points=(*it.points[:index], 0, *it.points[index + 1 :]),
                runs={round: run for round, run in it.runs.items() if round != index},
            )
            for who, it in self.entrants.items()
        }
        return replace(self, entrants=entrants)

    def without_name(self, ruling: Ruling) -> Self:
        entrants = {
            who: replace(it, name=ERASED) if ruling.erases(who, it.name) else it
            for who, it in self.entrants.items()
        }
        return replace(self, entrants=entrants)

    def renamed(self, names: Mapping[str, str]) -> Self:
        """`names` are by identity."""
        entrants = {
            who: replace(it, name=names.get(who, it.name)) for who, it in self.entrants.items()
        }
        return replace(self, entrants=entrants)

    def progress(self) -> CupProgress:
        return CupProgress(self.played, self.rounds)
