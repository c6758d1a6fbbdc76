"""Finding the address that a request is from, and limiting what one address may use."""

import asyncio
import contextlib
import ipaddress
import math
import re
import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from time import monotonic
from typing import cast

from aiohttp import web

from mazerace.settings.groups import MAX_IN_SIGHT
from mazerace.wire.codes import ErrorCode
from mazerace_server.bucket import Bucket
from mazerace_server.metrics import Metrics
from mazerace_server.options import CannotServe, Limits, Options
from mazerace_server.refused import Refused
from mazerace_server.room.bot_seats import Quota

PASSED_ON = "Mazerace-Passed-On"
"""The header of a request that another server passes on: our lease's id, then the client's address.

The id proves where the request is from, since only those who can read the database know it.
"""

_FORGET_AFTER = 300.0
_MAX_CODES_KNOWN = 1000
# Sockets that are not websockets yet: a browser opens several to load the page.
_SOCKETS_A_CONNECTION = 4
_SPARE_SOCKETS = 64
_SOCKETS_A_BROWSER = 7
"""Six for the page, and its websocket."""
_LARGEST_SHARE_FOR_A_CROWD = 0.25
"""Of the server's connections, so that one address can't take them all by opening a large room."""


@dataclass(slots=True, eq=False)
class AddressUsage:
    """What one address holds, and has used up."""

    address: str
    requests: Bucket
    files: Bucket
    """One page is dozens of files, each of which costs far less than a call to the API."""
    jobs: Bucket
    wrong_codes: Bucket
    permanent_rooms: Bucket
    bots: Quota
    """In the rooms that it opened."""
    seen_at: float
    connections: int = 0
    crowd_connections: int = 0
    """To large rooms, as far as their seats go. They are not among `connections`."""
    crowd_seats: int = 0
    """Those of the largest such room that it has lately asked for. A school is one address."""
    crowd_seen_at: float = -math.inf
    rooms: int = 0
    jobs_waiting: int = 0
    sockets: set[asyncio.Transport] = field(default_factory=set)
    """Closed ones are dropped when the set has doubled or is full, and not for each new socket."""
    sockets_when_counted: int = 0
    codes_known: set[str] = field(default_factory=set)

    @contextlib.contextmanager
    def job(self, limits: Limits) -> Iterator[None]:
        """Count a piece of slow work while it waits and runs. Raises Refused."""
        if self.jobs_waiting >= limits.jobs_waiting // 2 or not self.jobs.take(monotonic()):
            raise Refused(
                ErrorCode.TOO_MANY_REQUESTS, "Too much work from your address: slow down."
            )
        self.jobs_waiting += 1
        try:
            yield
        finally:
            self.jobs_waiting -= 1

    def remember_code(self, code: str) -> None:
        if len(self.codes_known) >= _MAX_CODES_KNOWN:
            self.codes_known.clear()
        self.codes_known.add(code)


class AddressLimiter:
    def __init__(self, options: Options, metrics: Metrics, server: str | None) -> None:
        """`server` is the id of our lease, if we have one."""
        self._server = server
        self.connections = 0
        self.bots = Quota(options.max_bots)
        metrics.watch("bots", "Bots seated in rooms", lambda: self.bots.held)
        self._options = options
        self._metrics = metrics
        self._usages: OrderedDict[str, AddressUsage] = OrderedDict()
        metrics.watch("connections", "Open websockets", lambda: self.connections)
        try:
            self._proxies = [ipaddress.ip_network(p, strict=False) for p in options.trusted_proxies]
        except ValueError as error:
            raise CannotServe(f"A trusted proxy is named by its address, but {error}.") from None

    def is_proxy(self, address: str) -> bool:
        parsed = _parse(address)
        return parsed is not None and any(parsed in network for network in self._proxies)

    def admit(self, request: web.Request) -> AddressUsage:
        """Count a request against its address. Raises Refused if that address asks too often."""
        usage = self.usage_of(self._passed_on_for(request) or self._address_of(request))
        allowance = usage.files if request.path.startswith("/static/") else usage.requests
        usual = self._options.max_per_address
        # With a crowd behind the address, each request takes that much less of the allowance.
        if usual and not allowance.take(monotonic(), usual / (usual + usage.crowd_seats)):
            raise Refused(
                ErrorCode.TOO_MANY_REQUESTS, "Too many requests from your address: slow down."
            )
        return usage

    def check_share(self, held: int, things: str, code: ErrorCode) -> None:
        if 0 < self._options.max_per_address <= held:
            raise Refused(code, f"Your address already has {held} {things} here.")

    def allow_for_room(self, usage: AddressUsage, seats: int) -> int:
        """Raise what an address may use, if this room is large. Returns by how many connections."""
        if seats <= MAX_IN_SIGHT:
            return 0
        allowed = min(seats, int(self._options.max_connections * _LARGEST_SHARE_FOR_A_CROWD))
        usage.crowd_seats, usage.crowd_seen_at = max(usage.crowd_seats, allowed), monotonic()
        return allowed

    @contextlib.contextmanager
    def connection(self, usage: AddressUsage, seats: int) -> Iterator[None]:
        """Count a websocket to a room with so many seats while it lasts. Raises Refused."""
        is_in_crowd = usage.crowd_connections < self.allow_for_room(usage, seats)
        if not is_in_crowd:
            self.check_share(usage.connections, "connections", ErrorCode.TOO_MANY_CONNECTIONS)
        if self.connections >= self._options.max_connections:
            raise Refused(ErrorCode.SERVER_FULL, "The server is full: try again in a while.")
        self._count_connections(usage, 1, is_in_crowd=is_in_crowd)
        try:
            yield
        finally:
            self._count_connections(usage, -1, is_in_crowd=is_in_crowd)

    def _count_connections(self, usage: AddressUsage, change: int, *, is_in_crowd: bool) -> None:
        self.connections += change
        if is_in_crowd:
            usage.crowd_connections += change
        else:
            usage.connections += change

    def limiting_sockets(
        self, handler: Callable[[], asyncio.Protocol]
    ) -> Callable[[], asyncio.Protocol]:
        """A protocol factory that cuts off an address with too many sockets, before any HTTP."""
        limiter = self

        class SocketCheck(asyncio.Protocol):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                transport = cast(asyncio.Transport, transport)
                if limiter._admit_socket(transport):
                    transport.set_protocol(protocol := handler())
                    protocol.connection_made(transport)
                else:
                    limiter._metrics.refused(ErrorCode.TOO_MANY_SOCKETS)
                    transport.abort()

        return SocketCheck

    def _admit_socket(self, transport: asyncio.Transport) -> bool:
        address, *_ = transport.get_extra_info("peername") or [""]
        if not self._options.max_per_address or self.is_proxy(address):
            return True
        usage = self.usage_of(address)
        usage.sockets.add(transport)
        most = self._options.max_per_address * _SOCKETS_A_CONNECTION + _SPARE_SOCKETS
        most += usage.crowd_seats * _SOCKETS_A_BROWSER
        if len(usage.sockets) > min(most, 2 * usage.sockets_when_counted):
            usage.sockets = {other for other in usage.sockets if not other.is_closing()}
            usage.sockets_when_counted = len(usage.sockets)
        return len(usage.sockets) <= most

    def _passed_on_for(self, request: web.Request) -> str | None:
        """The client's address, if a peer sent this. Raises Refused if the id is not ours."""
        if (header := request.headers.get(PASSED_ON)) is None:
            return None
        server, _, address = header.partition(" ")
        if not (self._server and server.isascii() and secrets.compare_digest(server, self._server)):
            raise Refused(ErrorCode.MOVING, "That server has been restarted: try again.")
        # The client's socket is counted where it came in, and not against that server.
        self.usage_of(request.remote or "").sockets -= {request.transport}
        return address

    def _address_of(self, request: web.Request) -> str:
        """The last forwarded address that isn't our proxy. A client can forge the earlier ones."""
        address = request.remote or ""
        hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        while hops and self.is_proxy(address):
            address = _without_port(hops.pop().strip()) or address
        return address

    def usage_of(self, address: str) -> AddressUsage:
        now, limits, key = monotonic(), self._options.limits, _shared_address(address)
        self._forget_oldest(now)
        usage = self._usages.pop(key, None) or AddressUsage(
            str(_parse(address)),
            Bucket(limits.requests, now),
            Bucket(limits.files, now),
            Bucket(limits.jobs, now),
            Bucket(limits.wrong_codes, now),
            Bucket(limits.permanent_rooms, now),
            Quota(limits.bots_a_connection * self._options.max_per_address or math.inf, self.bots),
            now,
        )
        usage.seen_at = now
        if not usage.crowd_connections and now - usage.crowd_seen_at > _FORGET_AFTER:
            usage.crowd_seats = 0
        self._usages[key] = usage
        return usage

    def _forget_oldest(self, now: float) -> None:
        """Each look-up may drop the address seen longest ago, so no timer has to clear them."""
        for key, usage in self._usages.items():
            if now - usage.seen_at > _FORGET_AFTER:
                is_holding = usage.connections or usage.crowd_connections or usage.rooms
                if is_holding or not usage.permanent_rooms.is_full(now):
                    self._usages.move_to_end(key)
                else:
                    del self._usages[key]
            return


def _without_port(hop: str) -> str:
    """Some proxies write 192.0.2.1:4711, or [2001:db8::1]:4711."""
    match = re.fullmatch(r"\[(.*)\](?::\d+)?|([^:]*):\d+", hop)
    if match is None:
        return hop
    return match[1] or match[2] or ""


def _parse(address: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return None
    return getattr(parsed, "ipv4_mapped", None) or parsed


def _shared_address(address: str) -> str:
    """An IPv6 customer can use any address in their /64, so all of those share their limits."""
    parsed = _parse(address)
    if isinstance(parsed, ipaddress.IPv6Address):
        return parsed.packed[:8].hex()
    return str(parsed)
