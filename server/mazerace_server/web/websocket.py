"""The websocket route: reading one client's messages and handing them to its room."""

import asyncio
import contextlib
from time import monotonic
from typing import Any, Literal

from aiohttp import WSCloseCode, WSMsgType, web

from mazerace.wire.codec import Malformed, decode
from mazerace.wire.to_client import Error
from mazerace.wire.to_server import DECODER, Join, Move, ToServer
from mazerace_server.room.effects import Refused
from mazerace_server.web.bucket import Bucket
from mazerace_server.web.connection import Connection, frame
from mazerace_server.web.context import HUB, VISITOR
from mazerace_server.web.hub import Hub
from mazerace_server.web.live_room import LiveRoom

routes = web.RouteTableDef()

_CLOSE_SECONDS = 1
_FLOOD = Error("too_many_messages", "You are sending messages too fast.", fatal=True)
_LATE = Error("join_timeout", "You took too long to join.", fatal=True)

Socket = web.WebSocketResponse[Literal[False]]
"""One that hands over text frames as bytes, which is how msgspec likes them."""


@routes.get("/rooms/{code}/ws")
async def play(request: web.Request) -> web.StreamResponse:
    hub, visitor = request.app[HUB], request[VISITOR]
    live, limits = hub.find(request.match_info["code"], visitor), hub.options.limits
    socket = Socket(
        compress=False, autoping=False, decode_text=False, max_msg_size=limits.message_bytes
    )
    transport = request.transport
    if transport is None or not socket.can_prepare(request):
        raise Refused("bad_request", "This address is for websockets.")
    with hub.guard.connection(visitor):
        try:
            with contextlib.suppress(ConnectionError, TimeoutError):
                await socket.prepare(request)
                await _Reader(hub, live, transport).run(socket)
                async with asyncio.timeout(_CLOSE_SECONDS):
                    await socket.close()
        finally:
            transport.abort()
    return socket


class _Reader:
    def __init__(self, hub: Hub, live: LiveRoom, transport: asyncio.Transport) -> None:
        self._limits = hub.options.limits
        self._metrics = hub.metrics
        self._live = live
        self._deadline = asyncio.timeout(self._limits.join_seconds)
        self._connection = Connection(transport, self._deadline, self._limits, hub.metrics)
        self._who: int | None = None
        self._walked_out = False

    async def run(self, socket: Socket) -> None:
        connection = self._connection
        try:
            async with self._deadline:
                await self._read(socket)
        except TimeoutError:
            connection.dismiss(_LATE)  # does nothing if a dismissal is what ended the reading
        finally:
            connection.open = False
            if self._who is not None:
                self._live.leave(self._who, connection, on_purpose=self._walked_out)

    async def _read(self, socket: Socket) -> None:
        connection = self._connection
        allowance = Bucket(self._limits.messages, monotonic())
        while connection.open:
            received = await socket.receive()
            now = monotonic()
            if not allowance.take(now):
                connection.dismiss(_FLOOD)
            elif not connection.open:
                return
            elif received.type is WSMsgType.TEXT:
                self._text(received.data, now)
            else:
                self._other(received.type, received.data, now)

    def _text(self, data: bytes, now: float) -> None:
        try:
            message = decode(data, DECODER)
        except Malformed as error:
            self._malformed(str(error))
            return
        if self._who is None:
            self._join(message)
            return
        if type(message) is Move:
            self._metrics.steps += 1
        self._live.receive(self._who, message, now)

    def _join(self, message: ToServer) -> None:
        try:
            if not isinstance(message, Join):
                raise Refused("join_first", "The first message must be a join.")
            self._deadline.reschedule(None)
            self._who = self._live.join(self._connection, message)
        except Refused as refused:
            self._connection.dismiss(refused.error(fatal=True))

    def _malformed(self, reason: str) -> None:
        before_join = self._who is None
        error = Error("bad_message", f"That message won't do: {reason}.", fatal=before_join)
        (self._connection.dismiss if before_join else self._connection.send)(error)

    def _other(self, kind: WSMsgType, data: Any, now: float) -> None:
        connection = self._connection
        match kind:
            case WSMsgType.PONG:
                ping_ms = connection.ping_ms_after(bytes(data), now)
                if ping_ms is not None and self._who is not None:
                    self._live.room.measured(self._who, ping_ms)
            case WSMsgType.PING:
                connection.write(frame(bytes(data), WSMsgType.PONG))
            case WSMsgType.BINARY:
                self._malformed("it is not a text frame")
            case WSMsgType.CLOSE:
                # Only a close frame tells: aiohttp reports a vanished peer as closed OK, too.
                self._walked_out = data in (WSCloseCode.OK, 0)
                connection.open = False
            case _:
                if getattr(data, "code", None) == WSCloseCode.MESSAGE_TOO_BIG:
                    self._metrics.refused("too_large")
                connection.open = False
