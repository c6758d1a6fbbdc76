"""What a room's races have come to: the latest results, the cup, and the list of races."""

from collections import deque

import msgspec

from mazerace.racing.daily import share_line
from mazerace.racing.medals import medal_of
from mazerace.racing.race import Race
from mazerace.racing.review import Review
from mazerace.racing.settings import MazeData
from mazerace.wire.to_client import CupRow, Outcome, Results, YourRun
from mazerace_server.room.cup import Cup, Placing
from mazerace_server.room.effects import Effect, Send
from mazerace_server.room.seats import Seats
from mazerace_server.room.snapshot import PastRace, StoredScores

RACES_LISTED = 100


class Scoreboard:
    def __init__(self, seats: Seats) -> None:
        self.cup: Cup | None = None
        self.results: Results | None = None
        """The last race's. Within a cup they are kept through the next, for their table."""
        self.history: deque[PastRace] = deque(maxlen=RACES_LISTED)
        """Newest first."""
        self.table: list[CupRow] = []
        """Of the latest cup that has had a round, so it can still be saved after the next race."""
        self._seats = seats
        self._runs: dict[int, YourRun] = {}

    def next_race(self, rounds: int) -> None:
        if self.cup is None or self.cup.is_over:
            self.cup, self.results = Cup(rounds) if rounds > 1 else None, None
        self._runs = {}

    def score(self, race_id: str, race: Race, identities: dict[int, str]) -> None:
        """As the race ends, so that it and the table that follows can be stored together."""
        standings, ranks, course, cup = race.standings(), race.ranks(), race.course, self.cup
        placings = [Placing(identities[it.id], it, ranks[it.id]) for it in standings]
        winners = (it.identity for it in placings if it.rank == 1 and it.standing.finished)
        self._seats.wins.update(winners)
        if cup:
            cup.score(placings)
            cup.withdraw(self._seats.is_barred)
            self.table = cup.table().table
        self.history.appendleft(PastRace(race_id, cup.played if cup else None))
        self.results = Results(
            race=race_id,
            shortest=course.shortest,
            standings=standings,
            cup=cup.table() if cup else None,
            maze=MazeData.of(course.maze),
            route=course.route,
            pace=race.settings.pace,
            day=course.day,
            saved=True,
            outcomes=[],
            choices=course.choices,
            difficulty=None if race.settings.own_maze else race.settings.difficulty,
        )

    def complete(
        self, race: Race, reviews: dict[int, Review], outcomes: list[Outcome] | None
    ) -> None:
        """Add what had to be waited for. `outcomes` is None if the race could not be saved."""
        assert self.results is not None
        saved, outcomes, day = outcomes is not None, outcomes or [], race.course.day
        self.results = msgspec.structs.replace(self.results, saved=saved, outcomes=outcomes)
        streaks = {outcome.id: outcome.streak for outcome in outcomes}
        for standing in self.results.standings:
            who, done = standing.id, reviews[standing.id]
            choices = done.choices, done.right_choices
            share = share_line(day, standing, *choices, streaks.get(who)) if day else None
            self._runs[who] = YourRun(race.racers[who].run(), done, medal_of(standing, done), share)

    def report(self, audience: list[int]) -> list[Effect]:
        assert self.results is not None
        runs = [Send([who], self._runs[who]) for who in audience if who in self._runs]
        return [*runs, Send(audience, self.results)]

    def catch_up(self, who: int, *, is_watching: bool) -> list[Effect]:
        """A newcomer is spared results that have nothing to do with them."""
        has_raced = self.results and any(it.id == who for it in self.results.standings)
        return self.report([who]) if has_raced or is_watching or self.cup else []

    def snapshot(self) -> StoredScores:
        return StoredScores(list(self.history), self.table, self.cup, self.results)

    def restore(self, stored: StoredScores) -> None:
        self.cup, self.results, self.table = stored.cup, stored.results, stored.table
        self.history.extend(stored.history)
