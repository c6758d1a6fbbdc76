"""A built-in bot in one race: its brain, and the time that it takes, as a person would."""

from collections.abc import Callable
from random import Random

from mazerace.bots.brain import View
from mazerace.bots.explorer import Explorer
from mazerace.bots.levels import Level
from mazerace.grid import Direction

# A first look at the maze takes as long as this many junctions.
_FIRST_LOOK = 3


class Pilot:
    def __init__(self, level: Level, pace: float, random: Random) -> None:
        self._explorer = Explorer(level, random)
        self._level = level
        self._step_seconds = 1 / (pace * level.speed)
        self._random = random
        self._has_set_off = False

    def plan(self, view: View) -> tuple[Direction, float]:
        """The next step, and how many seconds after the last one to take it."""
        way = self._explorer.choose(view)
        junctions = bool(self._explorer.doubts) if self._has_set_off else _FIRST_LOOK
        self._has_set_off = True
        thought = junctions and junctions * self._level.thinking * self._random.uniform(0.5, 1.5)
        return way, self._step_seconds + thought


def piloted(level: Level) -> Callable[[float, int], Pilot]:
    """Makes a pilot for each race, given the pace and a seed."""
    return lambda pace, seed: Pilot(level, pace, Random(seed))
