"""One bot in one room."""

import asyncio
from random import Random

from mazerace.maze import direction_to, neighbours
from mazerace.wire.codec import PROTOCOL
from mazerace.wire.to_client import Phase, RoomState, Start, ToClient
from mazerace.wire.to_server import Join, Ready
from mazerace_client.bots.explorer import Explorer
from mazerace_client.bots.levels import Level
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.core.race.runner import Runner
from mazerace_client.core.session import Session

# A first look at the maze takes as long as this many junctions.
_FIRST_LOOK = 3


class Bot:
    def __init__(
        self, invite: Invite, name: str, level: Level, random: Random | None = None
    ) -> None:
        self.session = Session(invite, Join(PROTOCOL, name, bot=True), one_step=True)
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

        await self._think(_FIRST_LOOK)
        explorer = Explorer(race.maze, runner.position, self._level, self._random)
        while runner.position != race.maze.goal:
            await self.session.until(can_choose)
            if explorer.position != runner.position:  # the server overruled a step
                explorer = Explorer(race.maze, runner.position, self._level, self._random)
            origin, choice = explorer.position, explorer.choose()
            if choice is None:
                return
            if choice.took_thought:
                await self._think(1)
            self.session.press(direction_to(origin, choice.onward))
            await asyncio.sleep(1 / (race.start.pace * self._level.speed))

    async def _think(self, junctions: float) -> None:
        await asyncio.sleep(junctions * self._level.thinking * self._random.uniform(0.5, 1.5))
