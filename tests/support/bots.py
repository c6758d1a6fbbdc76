"""A built-in bot alone on a maze, on a simulated clock."""

from random import Random

from mazerace.bots.levels import LEVELS
from mazerace.bots.pilot import Pilot
from mazerace.racing.race import Entrant, Race
from mazerace_client.bots.arena import run_race
from tests.support.mazes import ADA, generate_course


def bot_race(settings, level, seed):
    """Its standing and its review."""
    course = generate_course(settings, seed)
    race = Race(course, settings.but(time_limit=1800), [Entrant(ADA, "Bot")])
    run_race(race, {ADA: Pilot(LEVELS[level], settings.pace, Random(seed), race.course.steps_left)})
    (standing,) = race.standings()
    assert standing.finished
    return standing, race.reviews()[ADA]
