"""A built-in bot in one race: its brain, and the time that it takes, as a person would."""

from collections.abc import Callable
from random import Random

from mazerace.bots.brain import Driver, SealedView, View
from mazerace.bots.explorer import Explorer
from mazerace.bots.levels import Level
from mazerace.bots.planner import Planner
from mazerace.grid import Direction
from mazerace.movement.steps_left import StepsLeft


class Pilot:
    def __init__(
        self, level: Level, pace: float, random: Random, steps_left: StepsLeft | None = None
    ) -> None:
        """`steps_left` is needed, and used, only among pieces that change steps."""
        self._brain: Explorer | Planner = Explorer(level, random)
        if steps_left and steps_left.maze.pieces.changes_steps:
            self._brain = Planner(steps_left, level, random)
        self._level = level
        self.step_seconds = 1 / (pace * level.speed)
        self._random = random
        self._has_set_off = False

    def plan(self, view: View) -> tuple[Direction, float]:
        """The next step, and how many seconds after the last one to take it."""
        way = self._brain.choose(view)
        pauses = self._brain.pauses if self._has_set_off else self._brain.first_pauses
        self._has_set_off = True
        thought = pauses and pauses * self._level.thinking * self._random.uniform(0.5, 1.5)
        return way, self.step_seconds + thought


class _PilotOutsideServer:
    """It learns of the maze only from its first view."""

    def __init__(self, level: Level, pace: float, seed: int) -> None:
        self._settings = level, pace, Random(seed)
        self._pilot: Pilot | None = None

    def plan(self, view: SealedView) -> tuple[Direction, float]:
        if self._pilot is None:
            steps_left = StepsLeft.of(view.maze) if view.pieces.changes_steps else None
            self._pilot = Pilot(*self._settings, steps_left)
        return self._pilot.plan(view)


def piloted(level: Level) -> Callable[[float, int], Driver]:
    """Makes a pilot for each race, given the pace and a seed."""
    return lambda pace, seed: _PilotOutsideServer(level, pace, seed)
