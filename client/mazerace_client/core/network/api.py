"""Calls to a server's HTTP API. Every one raises UserError when it fails."""

import asyncio
import contextlib
from datetime import date
from time import monotonic
from typing import TypeVar

import aiohttp

from mazerace.invites import ADDRESS_HEADER
from mazerace.racing.replay import MAX_REPLAY_BYTES, Replay, ReplayError, read_replay
from mazerace.wire.api import (
    Calendar,
    CampaignMap,
    Challenge,
    Page,
    PlayerProgress,
    Problem,
    RaceEntry,
    RatingEntry,
    RoomCode,
    RoomRequest,
    RoomSummary,
    StageBoard,
)
from mazerace.wire.codec import Malformed, decode_as, encode
from mazerace_client.core.errors import RoomMoving, UserError, refusal
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.network.proxy import proxy_for, route_to

T = TypeVar("T")

_MOVE_SECONDS = 15
_TIMEOUT = aiohttp.ClientTimeout(total=20, connect=5)


def error_in_reply(body: bytes, server: str) -> UserError:
    """What an HTTP error from the server says."""
    try:
        problem = decode_as(body, Problem)
    except Malformed:
        return _not_our_server(server)
    return refusal(problem.code, problem.message)


def unreachable(server: str) -> UserError:
    return UserError(f"Could not connect to a server at {route_to(server)}.")


def _not_our_server(server: str) -> UserError:
    return UserError(f"What answers at {route_to(server)} is not a working Maze Race server.")


class Api:
    def __init__(self, server: str) -> None:
        self.server = server

    async def make_room(self, request: RoomRequest) -> Invite:
        return Invite(self.server, (await self._ask("rooms", RoomCode, encode(request))).code)

    async def quick_race(self) -> Invite:
        return Invite(self.server, (await self._ask("quick-race", RoomCode, b"{}")).code)

    async def room(self, code: str) -> RoomSummary:
        """Waits for a room whose server has died to be taken over."""
        give_up_at = monotonic() + _MOVE_SECONDS
        while monotonic() < give_up_at:
            with contextlib.suppress(RoomMoving):
                return await self._ask(f"rooms/{code}", RoomSummary)
            await asyncio.sleep(0.5)
        return await self._ask(f"rooms/{code}", RoomSummary)

    async def spreadsheet(self, code: str, what: str) -> bytes:
        return await self._fetch(f"rooms/{code}/{what}.csv")

    async def public_rooms(self) -> list[RoomSummary]:
        return await self._ask("rooms", list[RoomSummary])

    async def races(self, listing: str, offset: int, limit: int) -> Page[RaceEntry]:
        """A page of a player's races or bests, or of the daily board."""
        return await self._ask(f"{listing}?offset={offset}&limit={limit}", Page[RaceEntry])

    async def progress(self, player: str) -> PlayerProgress:
        return await self._ask(f"players/{player}/progress", PlayerProgress)

    async def calendar(self, player: str, month: date | None = None) -> Calendar:
        query = f"?month={month.isoformat()[:7]}" if month else ""
        return await self._ask(f"players/{player}/daily{query}", Calendar)

    async def ratings(self, offset: int, limit: int) -> Page[RatingEntry]:
        return await self._ask(f"boards/ratings?offset={offset}&limit={limit}", Page[RatingEntry])

    async def campaign(self, player: str) -> CampaignMap:
        return await self._ask(f"players/{player}/campaign", CampaignMap)

    async def stage_board(self, stage: str, player: str, offset: int, limit: int) -> StageBoard:
        query = f"player={player}&offset={offset}&limit={limit}"
        return await self._ask(f"boards/stages/{stage}?{query}", StageBoard)

    async def challenge(self, race: str, seat: int | None) -> Challenge:
        query = "" if seat is None else f"?racer={seat}"
        return await self._ask(f"races/{race}/challenge{query}", Challenge)

    async def replay(self, race: str) -> Replay:
        try:
            return read_replay(await self._fetch(f"races/{race}/replay"))
        except ReplayError as error:
            raise UserError(str(error)) from None

    async def _ask(self, path: str, answer: type[T], body: bytes | None = None) -> T:
        try:
            return decode_as(await self._fetch(path, body), answer)
        except Malformed:
            raise _not_our_server(self.server) from None

    async def _fetch(self, path: str, body: bytes | None = None) -> bytes:
        method, url = "GET" if body is None else "POST", f"{self.server}/api/{path}"
        proxy, headers = proxy_for(self.server), {"Content-Type": "application/json"}
        headers[ADDRESS_HEADER] = self.server
        received = bytearray()
        try:
            async with (
                # Never trust_env, which would also send the server a password from .netrc.
                aiohttp.ClientSession(timeout=_TIMEOUT, proxy=proxy) as http,
                http.request(
                    method, url, data=body, headers=headers, allow_redirects=False
                ) as reply,
            ):
                async for chunk in reply.content.iter_any():
                    received += chunk
                    if len(received) > MAX_REPLAY_BYTES:
                        raise _not_our_server(self.server)
        except aiohttp.ClientSSLError:
            raise UserError(f"Could not make a secure connection to {self.server}.") from None
        except (aiohttp.ClientError, OSError):
            raise unreachable(self.server) from None
        if reply.status >= 300:
            raise error_in_reply(bytes(received), self.server)
        return bytes(received)
