"""A websocket to a room that reconnects by itself, and takes its seat back with a token."""

import asyncio
import contextlib
import random
from collections.abc import Callable
from time import monotonic

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from mazerace.wire.codec import Malformed, decode, encode
from mazerace.wire.to_client import DECODER, Error, ToClient, Welcome
from mazerace.wire.to_server import Join, Ping, ToServer
from mazerace_client.core.errors import UserError, refusal
from mazerace_client.core.network.api import error_in_reply, unreachable
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.network.proxy import proxy_for

PING_EVERY = 1.5
DEAD_AFTER = 4.5
GIVE_UP_AFTER = 60.0

_FIRST_PING = 0.5
_FIRST_RETRY, _SLOWEST_RETRY = 0.1, 1.5
_MAX_MESSAGE_BYTES = 4 * 1024 * 1024


class _connect_directly(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        # Following a redirect would show this server's key and token to another.
        return exc


class Link:
    def __init__(
        self,
        invite: Invite,
        join: Join,
        on_message: Callable[[ToClient], None],
        on_drop: Callable[[], None],
    ) -> None:
        self.up = False
        self._invite = invite
        self._join = join
        self._on_message = on_message
        self._on_drop = on_drop
        self._outbox: asyncio.Queue[ToServer] = asyncio.Queue()
        self._heard_at: float | None = None

    def use_name(self, name: str) -> None:
        """Set the name to join under. Once in the room, send a `Rename` instead."""
        self._join = msgspec.structs.replace(self._join, name=name)

    def send(self, message: ToServer) -> None:
        """While the link is down, messages are dropped: they would arrive stale."""
        if self.up:
            self._outbox.put_nowait(message)

    async def run(self) -> None:
        """Stay in the room until cancelled, and then give up the seat. Raises UserError."""
        server, pause = self._invite.server, _FIRST_RETRY
        while True:
            began = monotonic()
            try:
                await self._run_connection()
            except InvalidStatus as error:
                if self._heard_at is None or error.response.status_code == 404:
                    raise error_in_reply(bytes(error.response.body), server) from None
            except (OSError, WebSocketException):
                if self._heard_at is None:
                    raise unreachable(server) from None
            if self.up:
                self.up = False
                self._on_drop()
                # A connection that drops as soon as it opens must keep backing off.
                if monotonic() - began > _SLOWEST_RETRY:
                    pause = _FIRST_RETRY
            if monotonic() - (self._heard_at or 0) > GIVE_UP_AFTER:
                raise UserError(f"The connection to {server} was lost.")
            await asyncio.sleep(pause * random.uniform(0.5, 1.5))
            pause = min(2 * pause, _SLOWEST_RETRY)

    async def _run_connection(self) -> None:
        socket = await _connect_directly(
            self._invite.socket_url,
            proxy=proxy_for(self._invite.server),
            compression=None,
            open_timeout=DEAD_AFTER,
            close_timeout=0.5,
            ping_interval=None,
            max_size=_MAX_MESSAGE_BYTES,
        )
        self._outbox = asyncio.Queue()
        self._outbox.put_nowait(self._join)
        helpers = [asyncio.create_task(self._write(socket)), asyncio.create_task(self._ping())]
        try:
            await self._read(socket)
        except asyncio.CancelledError:
            await socket.close()
            raise
        finally:
            for helper in helpers:
                helper.cancel()
            # No close frame here: that would tell the server that we have left for good.
            socket.transport.abort()

    async def _read(self, socket: ClientConnection) -> None:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + DEAD_AFTER
        while True:
            async with asyncio.timeout_at(deadline):
                data = await socket.recv(decode=False)
            try:
                message = decode(data, DECODER)
            except Malformed:
                continue  # One unreadable message is no reason to leave the room.
            if isinstance(message, Error) and (message.fatal or not self.up):
                raise refusal(message.code, message.message)
            if isinstance(message, Welcome):
                self._join = msgspec.structs.replace(self._join, token=message.token)
                self.up = True
            if self.up:
                self._heard_at, deadline = monotonic(), loop.time() + DEAD_AFTER
                self._on_message(message)

    async def _write(self, socket: ClientConnection) -> None:
        with contextlib.suppress(WebSocketException):  # the reader will notice too
            while True:
                await socket.send(encode(await self._outbox.get()), text=True)

    async def _ping(self) -> None:
        await asyncio.sleep(_FIRST_PING)
        while True:
            self.send(Ping())
            await asyncio.sleep(PING_EVERY)
