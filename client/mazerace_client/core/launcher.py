"""Getting into a race: finding or starting a server, and making a room on it."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from mazerace.bots.levels import LevelName
from mazerace.campaign.stages import STAGES, stage_maze
from mazerace.grid import MazeError
from mazerace.invites import is_loopback
from mazerace.maze import Maze
from mazerace.racing.daily import today
from mazerace.racing.replay import Replay
from mazerace.settings.flat import FlatSettings
from mazerace.settings.groups import MAX_BOTS
from mazerace.settings.modes import USUAL
from mazerace.wire.api import CampaignMap, Challenge, RoomRequest, key_hash, player_id
from mazerace_client.core.campaign import ghost_of_best, places_on
from mazerace_client.core.errors import BadInput, NoNewRooms, UserError
from mazerace_client.core.network.api import Api
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.core.stored.profile import OWN_SERVERS, Profile, key_for

EVERY_INTERFACE = "0.0.0.0"
LOOPBACK = "127.0.0.1"

_RULES_OF_A_RUN = ("pace", "hints", "fog", "time_limit")
_STAGE_COUNTDOWN = 0.5


class OwnServer(NamedTuple):
    port: int
    warning: str | None = None
    room: str | None = None
    """The code of its only room."""
    addresses: Sequence[str] = ()
    """The URLs that reach it, the likeliest to suit a friend first."""


StartServer = Callable[[str, int | None, RoomRequest | None], AbstractContextManager[OwnServer]]
"""Serves on a host and port (None: the usual one, if it is free), with any rooms or just one.

Raises UserError.
"""


@dataclass
class JoinPlan:
    """Which room to join, and what the client should do once it is there."""

    invite: Invite
    key_scope: str
    """Which of our keys this server knows us by."""
    watch: bool = False
    solo: bool = False
    """Nobody else is coming, so the race begins at once."""
    bots: Sequence[LevelName] = ()
    """The bots that this client must run, because the server runs no more than MAX_BOTS."""
    ghost: RecordedRun | None = None
    campaign: CampaignMap | None = None
    """If we are alone on a stage: our progress, as last seen."""
    stage: str | None = None
    """The stage that the room is on, kept up to date while we are in it."""
    shared_as: list[Invite] = field(default_factory=list)
    """When we are hosting: the invites that reach this room from outside."""
    warning: str | None = None
    server: ExitStack = field(default_factory=ExitStack)
    """Closing this stops the server, if it was started just for this room."""

    @property
    def is_seen_by_others(self) -> bool:
        return not (self.solo and self.key_scope == OWN_SERVERS)

    @property
    def on_network(self) -> bool:
        return any(not is_loopback(invite.server) for invite in self.shared_as)


class Launcher:
    """Finds or makes rooms, and raises UserError if it can't. Close it to stop its servers."""

    def __init__(
        self, profile: Profile, start_server: StartServer, *, one_step: bool = False
    ) -> None:
        self.profile = profile
        self.one_step = one_step
        self._start_server = start_server
        self._servers = ExitStack()
        self._private: OwnServer | None = None
        self._starting_private = asyncio.Lock()
        self._starting_or_closing = threading.Lock()
        self._is_closed = False

    async def private_server(self) -> str:
        async with self._starting_private:
            if self._private is None:
                self._private = await self._serve(self._servers, LOOPBACK, 0)
        return f"http://{LOOPBACK}:{self._private.port}"

    async def api_of(self, server: str | None) -> Api:
        """Of a server, or with None of this machine's records."""
        return Api(server or await self.private_server())

    def player_on(self, server: str | None) -> str:
        """The id of our records on a server, or with None on this machine."""
        return player_id(key_hash(key_for(server or OWN_SERVERS)))

    async def solo(
        self, settings: FlatSettings, maze: Maze | None = None, bots: Sequence[LevelName] = ()
    ) -> JoinPlan:
        invite = await Api(await self.private_server()).make_room(_request(settings, maze, bots))
        assert self._private is not None
        warning = self._private.warning
        return JoinPlan(invite, OWN_SERVERS, solo=True, bots=bots[MAX_BOTS:], warning=warning)

    async def against(
        self,
        ghost: RecordedRun,
        rules: FlatSettings,
        bots: Sequence[LevelName] = (),
        countdown: float = FlatSettings().countdown,
    ) -> JoinPlan:
        """Race a recorded run, on its maze and by its rules."""
        level = bots[0] if len(set(bots)) == 1 else None
        settings, maze = _race_like(ghost, rules)
        plan = await self.solo(settings.but(countdown=countdown, bot_level=level), maze, bots)
        plan.ghost = ghost
        return plan

    async def campaign_on(self, server: str | None) -> CampaignMap:
        return await (await self.api_of(server)).campaign(self.player_on(server))

    async def stage(
        self, server: str | None, stage: str, ghost: RecordedRun | None = None
    ) -> JoinPlan:
        """Alone on a stage, against this ghost or else our best run."""
        plan = await self._alone(server, FlatSettings(stage=stage, countdown=_STAGE_COUNTDOWN))
        api, plan.campaign = Api(plan.invite.server), await self.campaign_on(server)
        place = places_on(plan.campaign).get(stage)
        plan.ghost = ghost or await ghost_of_best(api, place.best if place else None)
        return plan

    async def challenge(self, server: str | None, challenge: Challenge) -> JoinPlan:
        """Race somebody's run on the server that has it, so that ours can be sent back."""
        entry, api = challenge.entry, await self.api_of(server)
        ghost = RecordedRun.of_seat(await api.replay(entry.race), entry.seat, entry.name)
        try:
            return await self._against_challenger(server, challenge, ghost)
        except NoNewRooms:
            return await self._against_challenger(None, challenge, ghost)

    async def _against_challenger(
        self, server: str | None, challenge: Challenge, ghost: RecordedRun
    ) -> JoinPlan:
        if stage := challenge.settings.stage:
            return await self.stage(server, stage, ghost)
        if day := challenge.day:
            plan = await self.daily(server, None if day == today() else day)
        else:
            plan = await self._alone(server, *_race_like(ghost, challenge.settings))
        plan.ghost = ghost
        return plan

    async def best_run(self, maze: Maze) -> tuple[RecordedRun, Replay]:
        """Our fastest run on a maze, among the records on this machine."""
        api = Api(await self.private_server())
        page = await api.races(f"players/{self.player_on(None)}/mazes/{maze.fingerprint()}", 0, 1)
        if not page.items:
            raise BadInput("You have no finished run on this maze yet, so there is no ghost.")
        replay = await api.replay(page.items[0].race)
        return RecordedRun.all_in(replay)[page.items[0].place - 1], replay

    async def host(
        self,
        settings: FlatSettings,
        maze: Maze | None = None,
        bots: Sequence[LevelName] = (),
        *,
        listen_on: str = EVERY_INTERFACE,
        port: int | None = None,
        watch: bool = False,
    ) -> JoinPlan:
        request = _request(settings, maze, bots)
        with ExitStack() as server:
            own = await self._serve(server, listen_on, port, request)
            addresses = own.addresses
            nearest = next(filter(is_loopback, addresses), addresses[0])
            assert own.room is not None
            invite = Invite(nearest, own.room)
            plan = JoinPlan(invite, OWN_SERVERS, watch, bots=bots[MAX_BOTS:], warning=own.warning)
            outside = [url for url in addresses if not is_loopback(url)] or addresses
            plan.shared_as = [Invite(url, invite.code) for url in outside]
            plan.server = self._servers.enter_context(server.pop_all())
        return plan

    async def join(self, invite: Invite, *, watch: bool = False) -> JoinPlan:
        await Api(invite.server).room(invite.code)
        self.profile.server = invite.server
        self.profile.save()
        return JoinPlan(invite, invite.server, watch=watch)

    async def quick_race(self, server: str, *, watch: bool = False) -> JoinPlan:
        return await self.join(await Api(server).quick_race(), watch=watch)

    async def room_on(
        self, server: str, settings: FlatSettings = USUAL, *, is_permanent: bool = False
    ) -> JoinPlan:
        owner_key = key_for(server) if is_permanent else None
        request = RoomRequest.of(settings).but(permanent_for=owner_key)
        return await self.join(await Api(server).make_room(request))

    async def daily(self, server: str | None, day: date | None = None) -> JoinPlan:
        return await self._alone(server, FlatSettings(daily=True, day=day))

    async def _alone(
        self, server: str | None, settings: FlatSettings, maze: Maze | None = None
    ) -> JoinPlan:
        if server is None:
            return await self.solo(settings, maze)
        plan = await self.join(await Api(server).make_room(_request(settings, maze, ())))
        plan.solo = True
        return plan

    def close(self) -> None:
        """Waits for a server that is still starting, which would keep the process alive."""
        with self._starting_or_closing:
            self._is_closed = True
            self._servers.close()

    async def _serve(
        self, stack: ExitStack, host: str, port: int | None, only_room: RoomRequest | None = None
    ) -> OwnServer:
        def start() -> OwnServer:
            with self._starting_or_closing:
                if self._is_closed:
                    raise UserError("The game is closing.")
                return stack.enter_context(self._start_server(host, port, only_room))

        starting = asyncio.create_task(asyncio.to_thread(start))
        try:
            return await asyncio.shield(starting)
        finally:
            # A thread can't be cancelled, and the server must be on the stack before that closes.
            await asyncio.wait([starting])


def _race_like(ghost: RecordedRun, rules: FlatSettings) -> tuple[FlatSettings, Maze | None]:
    """The settings and maze for racing a run. A stage is raced as that stage."""
    stage = STAGES.get(rules.stage or "")
    if stage and stage_maze(stage).fingerprint() == ghost.maze.fingerprint():
        return FlatSettings(stage=stage.id), None
    return FlatSettings(**{name: getattr(rules, name) for name in _RULES_OF_A_RUN}), ghost.maze


def _request(settings: FlatSettings, maze: Maze | None, bots: Sequence[LevelName]) -> RoomRequest:
    seats = max(settings.max_racers, len(bots) + 1)
    try:
        return RoomRequest.of(settings.but(max_racers=seats, bots=min(len(bots), MAX_BOTS)), maze)
    except MazeError as error:
        raise BadInput(str(error)) from None
