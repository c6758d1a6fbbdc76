"""The person at this terminal: their session in a room, and their bots, ghost and replays."""

import asyncio
import contextlib
import math
from collections.abc import Callable, Coroutine
from pathlib import Path

from mazerace.grid import MazeError
from mazerace.maze import Maze
from mazerace.racing.replay import Replay
from mazerace.version import VERSION
from mazerace.wire.codec import PROTOCOL
from mazerace.wire.to_client import (
    Error,
    Notice,
    Phase,
    Results,
    RoomState,
    Saved,
    Start,
    ToClient,
    Welcome,
)
from mazerace.wire.to_server import Amend, Begin, Join, Restart
from mazerace_client.bots.extra_bots import ExtraBots
from mazerace_client.core.campaign import MapPlace, ghost_of_best
from mazerace_client.core.errors import UserError
from mazerace_client.core.launcher import JoinPlan
from mazerace_client.core.network.api import Api
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.core.session import Session
from mazerace_client.core.stored.profile import key_for
from mazerace_client.core.stored.seat_memory import seat_memory
from mazerace_client.core.stored.user_files import keep_replay, save_beside_others

_BOTS_ARRIVE_WITHIN = 5


class LocalPlayer:
    def __init__(
        self, plan: JoinPlan, name: str, tell: Callable[[str], None], *, one_step: bool
    ) -> None:
        """`tell` is given sentences that the player should see."""
        self.plan = plan
        self.tell = tell
        self.extra_bots = ExtraBots(plan.invite, tell)
        self.replay: Replay | None = None
        """Of the latest race, once it has been fetched."""
        self.ghost_raced: RecordedRun | None = None
        """In the latest race. The plan's ghost may since have been replaced."""
        self._latest_race: str | None = None
        self._ghosts: dict[str | None, RecordedRun | None] = {}
        """For stages that we have asked to go on to."""
        self._is_going_on = False
        """Whether we have asked for another stage since the latest results."""
        self.is_setting_up = True  # until our bots are added and any solo race has been begun
        self.hides_chat = False
        self.ended_by: UserError | None = None
        """Why the room was lost, while its last results are still being shown."""
        self._held = contextlib.ExitStack()
        self._memory = self._held.enter_context(seat_memory(plan.invite, name, watch=plan.watch))
        self.warnings = [plan.warning] if plan.warning else []
        """For the screen to show before it connects."""
        try:
            key = key_for(plan.key_scope)
        except UserError as error:
            key = None
            self.warnings.append(f"{error} You will race as a guest, without records.")
        token = self._memory.recall()
        join = Join(
            PROTOCOL, name, token, plan.watch, key=key, version=VERSION, address=plan.invite.server
        )
        self.session = Session(plan.invite, join, one_step=one_step)
        self.session.listeners.append(self._react)
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        """Stay in the room until cancelled. Raises UserError if the room is lost."""
        self._in_background(self._set_up())
        try:
            await self.session.run()
        finally:
            await self.close()

    async def close(self) -> None:
        self._held.close()
        for task in self._tasks:
            task.cancel()
        await self.extra_bots.stop()
        await asyncio.to_thread(self.plan.server.close)

    @property
    def ghost_in_sight(self) -> RecordedRun | None:
        """None in a daily try that counts, where a ghost would show the way."""
        daily = self.session.daily
        return None if daily and daily.counts else self.plan.ghost

    def retry(self) -> None:
        """Race again, whatever the phase."""
        race = self.session.race
        if request := race.ask_restart() if race else Restart():
            self.session.send(request)

    async def go_on_to(self, place: MapPlace) -> None:
        """From the results, race another stage in the same room. Raises UserError."""
        session = self.session
        ghost = await ghost_of_best(Api(self.plan.invite.server), place.best)
        if session.phase is Phase.RESULTS and session.link.up and not self._is_going_on:
            self._is_going_on, self._ghosts[place.stage.id] = True, ghost
            session.send(Amend({"stage": place.stage.id}))
            self.retry()

    async def save_spreadsheets(self) -> list[Path]:
        """The room's races and, if it has had a cup, the table. Raises UserError."""
        invite, paths = self.plan.invite, []
        for what in ("races", "table"):
            data = await Api(invite.server).spreadsheet(invite.code, what)
            if what == "races" or data.count(b"\n") > 1:
                stem = f"mazerace-{invite.code}-{what}"
                paths.append(await asyncio.to_thread(save_beside_others, stem, ".csv", data))
        return paths

    async def _set_up(self) -> None:
        session, plan = self.session, self.plan
        # The first to join becomes host, so the bots must wait until the player is in.
        await session.until(lambda: session.room)
        seated = len(session.players)
        for level in plan.bots:
            self.extra_bots.add(level)
        if plan.solo:
            expected = seated + len(plan.bots)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_BOTS_ARRIVE_WITHIN):
                    await session.until(lambda: len(session.players) >= expected)
            session.send(Begin())
            await session.until(lambda: session.starts_at or not self.is_setting_up)
        self.is_setting_up = False

    def _react(self, message: ToClient | None) -> None:
        match message:
            case Welcome():
                self._memory.remember(message.token)
            case Notice(code="turned_away" | "locked_out"):
                pass  # The room's own count of them stays on the screen.
            case Error() | Notice():
                if message.code == "new_day":  # Midnight called off the daily race that we began.
                    self.is_setting_up = False
                self.tell(message.message)
            case RoomState():
                self.plan.stage = stage = message.settings.stage
                self.plan.ghost = self._ghosts.pop(stage, self.plan.ghost)
            case Start() if self.plan.ghost and self.session.race:
                if not _is_same_maze(self.plan.ghost.maze, self.session.race):
                    self.plan.ghost = None  # The settings were changed, or the day has.
            case Results():
                self.replay, self._is_going_on = None, False
                if message.race != self._latest_race:
                    self._latest_race, self.ghost_raced = message.race, self.plan.ghost
                    with contextlib.suppress(MazeError):
                        self._keep_faster_ghost(message)
                if message.saved:
                    self._in_background(self._fetch_replay(message.race))
            case Saved():
                self._in_background(self._fetch_replay(message.race))

    def _keep_faster_ghost(self, results: Results) -> None:
        """A run that beat the ghost is the next one. So is the first finish of a stage."""
        ghost, your_run = self.plan.ghost, self.session.your_run
        yours = next((it for it in results.standings if it.id == self.session.you), None)
        if not (your_run and yours and yours.time_ms and (ghost or self.plan.campaign)):
            return
        if ghost is None or yours.time_ms < (ghost.standing.time_ms or math.inf):
            self.plan.ghost = RecordedRun(results.maze.to_maze(), your_run.run, yours)

    def _in_background(self, job: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _fetch_replay(self, race: str) -> None:
        if (results := self.session.results) and len(results.standings) < results.racers:
            return  # A whole crowd would ask at once, each for everybody's runs.
        try:
            replay = await Api(self.plan.invite.server).replay(race)
            if self.session.results and self.session.results.race == race:
                self.replay = replay
            await asyncio.to_thread(keep_replay, replay)
        except UserError as error:
            self.tell(f"The replay was not kept. {error}")


def _is_same_maze(maze: Maze, race: RaceState) -> bool:
    """As far as can be seen: fog hides the walls."""
    seen = race.maze
    outline = maze.walls.shape, maze.start, maze.goal, maze.pieces
    if outline != (seen.walls.shape, seen.start, seen.goal, seen.pieces):
        return False
    return bool(race.start.fog or (maze.walls == seen.walls).all())
