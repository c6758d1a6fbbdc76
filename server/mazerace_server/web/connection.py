"""The sending side of one websocket. It never waits, so no reader can delay a room."""

import asyncio
import secrets
import statistics
import struct

from aiohttp import WSMsgType

from mazerace.wire.codec import encode
from mazerace.wire.to_client import Error, ToClient
from mazerace_server.metrics import Metrics
from mazerace_server.options import Limits

_FINAL = 0x80
_SAMPLES = 5


def frame(payload: bytes, opcode: int = WSMsgType.TEXT) -> bytes:
    """A server's websocket frame (RFC 6455, 5.2). It is the same for every receiver."""
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _FINAL | opcode, size) + payload
    if size < 1 << 16:
        return struct.pack("!BBH", _FINAL | opcode, 126, size) + payload
    return struct.pack("!BBQ", _FINAL | opcode, 127, size) + payload


class Connection:
    def __init__(
        self,
        transport: asyncio.Transport,
        deadline: asyncio.Timeout,
        limits: Limits,
        metrics: Metrics,
    ) -> None:
        """`deadline` surrounds the reading of the socket: moving it to now ends the reading."""
        self.open = True
        self._transport = transport
        self._deadline = deadline
        self._limits = limits
        self._metrics = metrics
        self._ping: bytes | None = None
        self._pinged_at = 0.0
        self._round_trips: list[float] = []

    def write(self, framed: bytes) -> None:
        transport = self._transport
        if not self.open or transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._limits.backlog_bytes:
            self._cut_off("stalled")
        else:
            transport.write(framed)

    def send(self, message: ToClient) -> None:
        if isinstance(message, Error):
            self._metrics.refused(message.code)
        self.write(frame(encode(message)))

    def dismiss(self, error: Error) -> None:
        if self.open:
            self.send(error)
            self.open = False
            if not self._deadline.expired():
                self._deadline.reschedule(0)

    def ping(self, now: float) -> None:
        if self._ping is None:
            self._ping, self._pinged_at = secrets.token_bytes(4), now
            self.write(frame(self._ping, WSMsgType.PING))
        elif now - self._pinged_at > self._limits.pong_seconds:
            self._cut_off("silent")

    def ping_ms_after(self, pong: bytes, now: float) -> int | None:
        """The median of the last few round trips, if this pong answers our ping."""
        if pong != self._ping:
            return None
        self._ping = None
        self._round_trips = [*self._round_trips, now - self._pinged_at][-_SAMPLES:]
        return round(1000 * statistics.median_low(self._round_trips))

    def _cut_off(self, reason: str) -> None:
        # A polite close would wait behind everything that this client hasn't read.
        self.open = False
        self._metrics.refused(reason)
        self._transport.abort()
