"""One bot in one room."""

import asyncio
from random import Random

from mazerace.bots.levels import Level
from mazerace.bots.pilot import Pilot
from mazerace.maze import neighbours
from mazerace.wire.codec import PROTOCOL
from mazerace.wire.features import FEATURES
from mazerace.wire.to_client import Phase, RoomState, Start, ToClient
from mazerace.wire.to_server import Join, Ready
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.race.known_maze import KnownMaze
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.core.race.runner import Runner
from mazerace_client.core.session import Session


class _View:
    def __init__(self, maze: KnownMaze, runner: Runner) -> None:
        self.position, self.goal, self.checkpoints = runner.position, maze.goal, runner.checkpoints
        self._maze = maze

    def is_wall(self, row: int, col: int) -> bool | None:
        return self._maze.is_wall((row, col)) if self._maze.is_known((row, col)) else None


class Bot:
    def __init__(
        self, invite: Invite, name: str, level: Level, random: Random | None = None
    ) -> None:
        self.session = Session(
            invite, Join(PROTOCOL, name, bot=True, features=FEATURES), one_step=True
        )
        self.session.listeners.append(self._react)
        self._level = level
        self._random = random or Random()
        self._racing: asyncio.Task[None] | None = None

    async def run(self) -> None:
        """Race until cancelled. Raises Trouble if the room is lost."""
        try:
            await self.session.run()
        finally:
            self._stop_racing()

    def _react(self, message: ToClient | None) -> None:
        race = self.session.race
        if isinstance(message, Start) and race and race.runner:
            self._stop_racing()
            self._racing = asyncio.create_task(self._race(race, race.runner))
        elif isinstance(message, RoomState) and message.phase in (Phase.LOBBY, Phase.RESULTS):
            self._stop_racing()
            # Bots that were always ready would race each other for ever.
            company = any(p.connected and not (p.bot or p.watching) for p in message.players)
            if any(p.id == self.session.you and p.ready != company for p in message.players):
                self.session.send(Ready(company))

    def _stop_racing(self) -> None:
        if self._racing:
            self._racing.cancel()

    async def _race(self, race: RaceState, runner: Runner) -> None:
        def can_choose() -> bool:
            if runner.busy or not self.session.caught_up:
                return False
            return all(map(race.maze.is_known, neighbours(runner.position)))

        pilot = Pilot(self._level, race.start.pace, self._random)
        await self.session.until(can_choose)
        while runner.checkpoints or runner.position != race.maze.goal:
            direction, seconds = pilot.plan(_View(race.maze, runner))
            await asyncio.sleep(seconds)
            self.session.press(direction)
            await self.session.until(can_choose)
