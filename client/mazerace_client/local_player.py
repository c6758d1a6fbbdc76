"""A person's stay in a room, with their bots, their ghost and their replays."""

import asyncio
import contextlib
import math
from collections.abc import Callable
from pathlib import Path

from mazerace.racing.replay import Replay
from mazerace.version import VERSION
from mazerace.wire.codec import PROTOCOL
from mazerace.wire.to_client import Error, Notice, Results, Saved, ToClient, Welcome
from mazerace.wire.to_server import Begin, Join
from mazerace_client.bots.crew import Crew
from mazerace_client.core.launcher import Destination
from mazerace_client.core.network.api import Api
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.core.session import Session
from mazerace_client.core.stored.profile import key_for
from mazerace_client.core.stored.seat_memory import seat_memory
from mazerace_client.core.stored.user_files import keep_replay, save_beside_others
from mazerace_client.core.trouble import Trouble

_BOTS_ARRIVE_WITHIN = 5


class LocalPlayer:
    def __init__(
        self, destination: Destination, name: str, tell: Callable[[str], None], *, one_step: bool
    ) -> None:
        """`tell` is given sentences that the player should see."""
        self.destination = destination
        self.tell = tell
        self.crew = Crew(destination.invite, tell)
        self.replay: Replay | None = None
        """Of the latest race, once it has been fetched."""
        self.settling_in = True
        self.hides_chat = False
        self._held = contextlib.ExitStack()
        self._memory = self._held.enter_context(
            seat_memory(destination.invite, name, watch=destination.watch)
        )
        self.warnings = [destination.warning] if destination.warning else []
        """To be read before setting off."""
        try:
            key = key_for(destination.key_scope)
        except Trouble as trouble:
            key = None
            self.warnings.append(f"{trouble} You will race as a guest, without records.")
        token = self._memory.recall()
        join = Join(PROTOCOL, name, token, destination.watch, key=key, version=VERSION)
        self.session = Session(destination.invite, join, one_step=one_step)
        self.session.listeners.append(self._react)
        self._errands: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        """Stay until cancelled. Raises Trouble if the room is lost."""
        self._errands.add(asyncio.create_task(self._settle_in()))
        try:
            await self.session.run()
        finally:
            await self.close()

    async def close(self) -> None:
        self._held.close()
        for errand in self._errands:
            errand.cancel()
        await self.crew.dismiss()
        await asyncio.to_thread(self.destination.server.close)

    def challenge_ghost(self, recorded: RecordedRun) -> None:
        """A run that beats the ghost is the ghost of the rematch."""
        ghost, time_ms = self.destination.ghost, recorded.standing.time_ms
        if ghost and time_ms and time_ms < (ghost.standing.time_ms or math.inf):
            self.destination.ghost = recorded

    async def save_spreadsheets(self) -> list[Path]:
        """The room's races and, if it has had a cup, the table. Raises Trouble."""
        invite, paths = self.destination.invite, []
        for what in ("races", "table"):
            data = await Api(invite.server).spreadsheet(invite.code, what)
            if what == "races" or data.count(b"\n") > 1:
                stem = f"mazerace-{invite.code}-{what}"
                paths.append(await asyncio.to_thread(save_beside_others, stem, ".csv", data))
        return paths

    async def _settle_in(self) -> None:
        session, destination = self.session, self.destination
        # Bots come second, so that the player is host.
        await session.until(lambda: session.room)
        seated = len(session.players)
        for level in destination.bots:
            self.crew.add(level)
        if destination.solo:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_BOTS_ARRIVE_WITHIN):
                    await session.until(
                        lambda: len(session.players) >= seated + len(destination.bots)
                    )
            session.send(Begin())
            await session.until(lambda: session.starts_at or not self.settling_in)
        self.settling_in = False

    def _react(self, message: ToClient | None) -> None:
        match message:
            case Welcome():
                self._memory.remember(message.token)
            case Error() | Notice():
                self.settling_in &= message.code != "new_day"  # The race that we began is off.
                self.tell(message.message)
            case Results():
                self.replay = None
                if message.saved:
                    self._start_fetching_replay(message.race)
            case Saved():
                self._start_fetching_replay(message.race)

    def _start_fetching_replay(self, race: str) -> None:
        errand = asyncio.create_task(self._fetch_replay(race))
        self._errands.add(errand)
        errand.add_done_callback(self._errands.discard)

    async def _fetch_replay(self, race: str) -> None:
        try:
            replay = await Api(self.destination.invite.server).replay(race)
            if self.session.results and self.session.results.race == race:
                self.replay = replay
            await asyncio.to_thread(keep_replay, replay)
        except Trouble as trouble:
            self.tell(f"The replay was not kept. {trouble}")
