"""The room's own bots in a race. Their steps go through the same view and rules as a person's."""

import math
from collections.abc import Iterator
from random import Random

from mazerace.bots.levels import LEVELS
from mazerace.bots.pilot import Pilot
from mazerace.grid import Direction
from mazerace.racing.race import Race, Racer
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.race.views import ClearView


class _Bot:
    """One of the room's bots. It is also the `View` that its pilot looks through."""

    def __init__(self, racer: Racer, race: Race, view: ClearView, pilot: Pilot) -> None:
        self.is_wall = view.walls_known_to(racer.entrant.id)
        self.goal = race.course.maze.goal
        self.racer = racer
        self.due_ms = 0
        self._movement = race.course.movement
        self._pilot = pilot
        self.plan()

    def plan(self) -> None:
        self.state = self.racer.state
        self.position = self.state.tile
        self.targets = self._movement.targets(self.racer.state)
        self.way, seconds = self._pilot.plan(self)
        self.due_ms += math.ceil(seconds * 1000)


class BotRuns:
    def __init__(self, race: Race, view: ClearView, seats: list[Seat], seed: str) -> None:
        self._race = race
        self.running: list[_Bot] = []
        for seat in seats:
            if seat.level:
                pilot = Pilot(
                    LEVELS[seat.level],
                    race.rules.pace,
                    Random(f"{seed} {seat.id}"),
                    race.course.steps_left,
                )
                self.running.append(_Bot(race.racers[seat.id], race, view, pilot))

    @property
    def due_ms(self) -> float:
        return min((bot.due_ms for bot in self.running), default=math.inf)

    def steps_until(self, until_ms: int) -> Iterator[tuple[int, Direction, int]]:
        """Who steps which way, and when. Take each step before asking for the next."""
        for bot in self.running[:]:
            while bot.due_ms <= until_ms:
                who = bot.racer.entrant.id
                if not self._race.is_running(who, bot.due_ms):
                    self.running.remove(bot)
                    break
                yield who, bot.way, bot.due_ms
                if bot.racer.time_ms is None:
                    bot.plan()
