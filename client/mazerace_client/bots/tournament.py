"""Many races between the same bots, and the table that they add up to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from mazerace.bots.brain import Driver, Forfeit
from mazerace.racing.course import Course, seed_from
from mazerace.racing.race import Entrant, Race
from mazerace.racing.run import Standing
from mazerace.settings.groups import RaceRules
from mazerace_client.bots.arena import run_race
from mazerace_client.bots.user_bot import Hung

MOST_HANGS = 3
"""A bot that hangs in this many races in a row is retired, since each hang delays the others."""


@dataclass
class Contender:
    name: str
    driver: Callable[[float, int], Driver]
    """Returns the bot's driver for one race, given the pace and a seed."""
    finishes: list[Standing] = field(default_factory=list)
    faults: list[tuple[int, str]] = field(default_factory=list)
    """Each is the number of a race, and what went wrong in it."""
    hangs: int = 0

    @property
    def wins(self) -> int:
        return sum(standing.place == 1 for standing in self.finishes)

    @property
    def is_retired(self) -> bool:
        return self.hangs >= MOST_HANGS

    def note(self, number: int, standing: Standing, forfeit: Forfeit | None) -> None:
        if standing.finished:
            self.finishes.append(standing)
        if forfeit:
            self.faults.append((number, str(forfeit)))
        self.hangs = self.hangs + 1 if isinstance(forfeit, Hung) else 0


def run_races(
    contenders: Sequence[Contender], rules: RaceRules, courses: Iterator[tuple[int, Course]]
) -> Iterator[Race]:
    """Run a race on each course, given with its seed, and note the results."""
    for number, (seed, course) in enumerate(courses, start=1):
        # A dead heat goes to the lowest id, so the bots take turns at having it.
        by_id = {(n - seed) % len(contenders) + 1: it for n, it in enumerate(contenders)}
        entrants = [Entrant(id, it.name, bot=True) for id, it in by_id.items()]
        race = Race(course, rules, entrants)
        dice = Random(seed_from(f"arena {seed}"))
        drivers = {id: it.driver(rules.pace, dice.getrandbits(32)) for id, it in by_id.items()}
        drivers = {id: it for id, it in drivers.items() if not by_id[id].is_retired}
        forfeits = run_race(race, drivers)
        for standing in race.standings():
            if standing.id in drivers:
                by_id[standing.id].note(number, standing, forfeits.get(standing.id))
        yield race
