"""A built-in bot alone on a maze, on a simulated clock."""

from random import Random

from mazerace.bots.levels import LEVELS
from mazerace.bots.pilot import Pilot
from mazerace.racing.course import generate_course
from mazerace.racing.race import Entrant, Race
from mazerace.racing.sight import Sight
from mazerace.tour import indexes_in
from tests.support.mazes import ADA


class _View:
    def __init__(self, race):
        self._race, self._maze, self._seen = race, race.course.maze, set()
        self._sight = race.settings.fog and Sight(self._maze, race.settings.fog)
        self.goal = self._maze.goal

    def look(self):
        racer = self._race.racers[ADA]
        self.position = racer.position
        taken = indexes_in(racer.taken)
        self.checkpoints = [it for i, it in enumerate(self._maze.checkpoints) if i not in taken]
        if self._sight:
            self._seen |= {
                divmod(n, self._maze.width) for n in self._sight.of(racer.position).tolist()
            }
        return self

    def is_wall(self, row, col):
        return (
            self._maze.is_wall((row, col)) if not self._sight or (row, col) in self._seen else None
        )


def bot_race(settings, level, seed):
    """Its standing and its review."""
    race = Race(
        generate_course(settings, seed), settings.but(time_limit=1800), [Entrant(ADA, "Bot")]
    )
    pilot, view, now = Pilot(LEVELS[level], settings.pace, Random(seed)), _View(race), 0
    while race.racers[ADA].time_ms is None:
        way, seconds = pilot.plan(view.look())
        now += seconds
        assert race.step(ADA, way, round(now * 1000)) is None
    return race.standings()[0], race.reviews()[ADA]
