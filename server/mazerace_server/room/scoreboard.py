"""What a room's races add up to: wins, the cup, and the list of races."""

from collections import Counter, deque
from collections.abc import Callable

from msgspec.structs import replace

from mazerace.racing.race import Race
from mazerace.settings.grouped import Settings
from mazerace.wire.to_client import CupRow, CupTable
from mazerace_server.room.cup import Cup, Placing
from mazerace_server.room.cup_table import cup_table
from mazerace_server.room.members.members import Members
from mazerace_server.room.members.roster import OWN_BOT
from mazerace_server.room.rulings import Ruling
from mazerace_server.room.snapshot import PastRace, StoredScores

RACES_LISTED = 100
_WINNERS_STORED = 500


class Scoreboard:
    def __init__(self, stored: StoredScores, members: Members) -> None:
        self.cup = stored.cup
        self.wins = Counter(stored.wins)
        """By identity."""
        self.history = deque(stored.history, maxlen=RACES_LISTED)
        """Newest first."""
        self._former_cup = stored.former_cup
        """Kept so that its table can still be saved after the next race has begun."""
        self.lone_race = stored.lone_race
        """The last race, if it was in no cup, as a cup of one round."""
        self._members = members
        self._table: tuple[object, CupTable] | None = None
        """With what it was made from. A crowd's is too slow to make for each who comes back."""

    def stored(self) -> StoredScores:
        wins = dict(self.wins.most_common(_WINNERS_STORED))
        return StoredScores(list(self.history), wins, self.cup, self._former_cup, self.lone_race)

    @property
    def is_in_cup(self) -> bool:
        return self.cup is not None and not self.cup.is_over

    def cup_table(self) -> CupTable | None:
        """Removed players and the room's former bots are left out, but keep their points."""
        if self.cup is None:
            return None
        seats, left_out = self._seats(), set(self._members.moderation.barred())
        if not self.cup.is_over:
            left_out.update(
                who for who in self.cup.entrants.keys() - seats if who.startswith(OWN_BOT)
            )
        made_from = self.cup, left_out, seats
        if self._table is None or self._table[0] != made_from:
            self._table = made_from, cup_table(self.cup, left_out, seats)
        return self._table[1]

    @property
    def latest_cup(self) -> Cup | None:
        """The latest that has had a round."""
        return self.cup if self.cup and self.cup.played else self._former_cup

    def latest_table(self) -> list[CupRow]:
        cup = self.latest_cup
        return cup_table(cup, self._members.moderation.barred(), {}).table if cup else []

    def prepare_race(self, settings: Settings) -> None:
        """With teams, even one race is a cup, so that the teams have a table."""
        if not self.is_in_cup:
            self._former_cup = self.cup or self._former_cup
            cup = Cup(
                settings.rules.rounds,
                by_score=settings.room.points == "score",
                teams=settings.room.teams,
            )
            self.cup = cup if cup.rounds > 1 or settings.room.teams else None

    def begin_teams(self, teams: int) -> None:
        if self.cup and self.is_in_cup:
            self.cup = replace(self.cup, teams=teams)

    def cancel_race(self) -> None:
        if self.cup and not self.cup.played:
            self.cup = None

    def resize_cup(self, rounds: int) -> None:
        if self.cup and not self.cup.is_over:
            self.cup = self.cup.resized(rounds)

    def count(
        self, race_id: str, race: Race, identities: dict[int, str], *, by_score: bool
    ) -> None:
        ranks = race.ranks()
        placings = [Placing(identities[it.id], it, ranks[it.id]) for it in race.standings()]
        winners = tuple(it.identity for it in placings if it.is_win)
        self.wins.update(winners)
        if self.cup:
            self.cup, self.lone_race = self.cup.with_round(race_id, placings), None
        else:
            self.lone_race = Cup(1, by_score=by_score).with_round(race_id, placings)
        self.history.appendleft(PastRace(race_id, self.cup.played if self.cup else None, winners))

    def strike(self, race_id: str) -> None:
        for past in [past for past in self.history if past.race == race_id]:
            self.history.remove(past)
            self.wins -= Counter(past.winners)
            if past.round and self._former_cup and not self._former_cup.races:
                self._former_cup = None  # It has only totals, so one round can't be taken out.
        self._change_cups(lambda cup: cup.without_points_of(race_id))

    def erase(self, ruling: Ruling) -> None:
        self._change_cups(lambda cup: cup.without_name(ruling))

    def rename(self, names: dict[str, str]) -> None:
        """`names` are by identity."""
        self._change_cups(lambda cup: cup.renamed(names))

    def _change_cups(self, change: Callable[[Cup], Cup]) -> None:
        cups = self.cup, self._former_cup, self.lone_race
        self.cup, self._former_cup, self.lone_race = (cup and change(cup) for cup in cups)

    def _seats(self) -> dict[str, tuple[int, int]]:
        return {it.identity: (it.id, it.look) for it in self._members.roster if not it.watching}
