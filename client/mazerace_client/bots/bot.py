"""One bot in one room."""

import asyncio
import secrets
from collections.abc import Callable
from time import monotonic

from mazerace.bots.brain import Driver, Forfeit, SealedView, tiles_seen
from mazerace.grid import neighbours
from mazerace.version import VERSION
from mazerace.wire.codec import PROTOCOL
from mazerace.wire.to_client import Phase, RoomState, Start, ToClient
from mazerace.wire.to_server import Join, Ready
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.core.race.runner import Runner
from mazerace_client.core.session import Session

_WAIT_FOR_RACERS_SECONDS = 5


class Bot:
    def __init__(
        self,
        invite: Invite,
        name: str,
        driver: Callable[[float, int], Driver],
        *,
        races_alone: bool = False,
        on_forfeit: Callable[[str], None] = lambda why: None,
    ) -> None:
        """`driver` is given each race's pace and a seed."""
        self.session = Session(
            invite, Join(PROTOCOL, name, bot=True, version=VERSION), one_step=True
        )
        self.session.listeners.append(self._react)
        self._driver = driver
        self._races_alone = races_alone
        self._on_forfeit = on_forfeit
        self._race: RaceState | None = None
        self._task: asyncio.Task[None] | None = None

    async def run(self) -> None:
        """Race until cancelled. Raises UserError if the room is lost."""
        try:
            await self.session.run()
        finally:
            self._stop()

    def _react(self, message: ToClient | None) -> None:
        race = self.session.race
        # After a reconnection the race is the same one, and the bot goes on with what it knows.
        if isinstance(message, Start) and race and race.runner and race is not self._race:
            self._stop()
            self._race, self._task = race, asyncio.create_task(self._run_race(race, race.runner))
        elif isinstance(message, RoomState) and message.phase in (Phase.LOBBY, Phase.RESULTS):
            self._stop()
            self._task = asyncio.create_task(self._get_ready(message))

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _get_ready(self, room: RoomState) -> None:
        """Be ready only if a person is there, or bots would race each other for ever."""
        people = [it for it in room.players if it.connected and not it.bot]
        # An excerpt of a crowd names only the host, who is a person if any is there.
        has_rival = any(room.is_excerpt or not it.watching for it in people)
        is_wanted = has_rival or (self._races_alone and (bool(people) or self._race is None))
        if any(it.id == self.session.you and it.ready != is_wanted for it in room.players):
            if is_wanted and not has_rival:
                await asyncio.sleep(_WAIT_FOR_RACERS_SECONDS)
            self.session.send(Ready(is_wanted))

    async def _run_race(self, race: RaceState, runner: Runner) -> None:
        maze = race.maze

        def can_choose() -> bool:
            if runner.busy or not self.session.caught_up:
                return False
            return all(map(maze.is_known, neighbours(runner.position)))

        driver = self._driver(race.start.pace, secrets.randbits(32))
        await self.session.until(can_choose)
        while not runner.movement.is_finished(runner.state):
            tiles, began = tiles_seen(maze.walls, maze.known), monotonic()
            view = SealedView.of(runner.movement, runner.state, tiles)
            try:
                direction, seconds = await asyncio.to_thread(driver.plan, view)
            except Forfeit as forfeit:
                self._on_forfeit(str(forfeit))
                return
            await asyncio.sleep(began + seconds - monotonic())
            # A press would be lost while the connection is down.
            await self.session.until(can_choose)
            self.session.press(direction)
            await self.session.until(can_choose)
