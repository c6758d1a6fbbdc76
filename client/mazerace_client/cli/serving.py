"""The one place where the client starts a server."""

import contextlib
import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from mazerace.invites import is_address
from mazerace.wire.api import RoomRequest
from mazerace_client.core.errors import BadInput, UserError
from mazerace_client.core.network.invite import server_url
from mazerace_client.core.stored.folders import data_folder, database_file
from mazerace_server.options import CannotListen, CannotServe, Options
from mazerace_server.refused import Refused

if TYPE_CHECKING:
    from mazerace_client.core.launcher import OwnServer

_LIKE_A_URL = re.compile(r"://|^\s*postgres[\w+]*:|password\s*=|:[^/\\]+@", re.IGNORECASE)


def serve(
    *,
    host: str = Options.host,
    port: int = Options.port,
    database: str | None = None,
    public_url: str | None = None,
    advertise: str | None = None,
    max_per_address: int = Options.max_per_address,
    max_rooms: int = Options.max_rooms,
    max_connections: int = Options.max_connections,
    max_bots: int = Options.max_bots,
    max_permanent_rooms: int = Options.max_permanent_rooms,
    trusted_proxy: tuple[str, ...] = (),
    allow_origin: tuple[str, ...] = (),
    drain_seconds: float = Options.drain_seconds,
    quiet: bool = False,
) -> None:
    """Run a standing server.

    Args:
        host: The address to listen on. 0.0.0.0 is every interface.
        port: The port to listen on.
        database: An SQLite file, by default in your data folder, or a postgresql:// URL.
        public_url: The address for invites, QR codes, shared lines and link previews.
        advertise: The URL at which servers that share the database reach this one.
        max_per_address: The most connections, and the most rooms, for one address. 0 lifts the cap.
        max_rooms: The most rooms in all.
        max_connections: The most websockets in all.
        max_bots: The most bots in all rooms together.
        max_permanent_rooms: The most permanent rooms in the database.
        trusted_proxy: An address or network whose X-Forwarded-For is believed. Repeatable.
        allow_origin: Another site whose pages may use this server. Repeatable.
        drain_seconds: How long running races may go on after SIGTERM.
        quiet: Log only warnings and errors.
    """
    from mazerace_server.logs import logging_to_standard_error
    from mazerace_server.serve import serve_until_stopped

    least_limit = min(max_per_address, max_bots, max_permanent_rooms)
    if least_limit < 0 or min(max_rooms, max_connections) < 1 or not 0 <= drain_seconds <= 86400:
        raise BadInput(
            "Limits can't be negative, and there must be space for a room and a connection."
        )
    options = Options(
        host=checked_host(host),
        port=checked_port(port),
        database=database_at(database),
        data_folder=data_folder(),
        public_url=None if public_url is None else checked_public_url(public_url),
        advertise=advertise,
        max_permanent_rooms=max_permanent_rooms,
        max_per_address=max_per_address,
        max_rooms=max_rooms,
        max_connections=max_connections,
        max_bots=max_bots,
        trusted_proxies=trusted_proxy,
        allowed_origins=allow_origin,
        drain_seconds=drain_seconds,
    )
    with _as_user_error(), logging_to_standard_error(logging.WARNING if quiet else logging.INFO):
        serve_until_stopped(options)


def database_at(typed: str | None) -> Path | str:
    """A mistyped URL counts as a URL. As a file's name, messages would show its password."""
    if not typed:
        return database_file()
    return typed if _LIKE_A_URL.search(typed) else Path(typed)


def checked_host(host: str) -> str:
    """To the socket library, an empty host means every interface."""
    if not host.strip():
        raise BadInput("--host needs an address. 0.0.0.0 is every interface.")
    return host


def checked_public_url(typed: str) -> str:
    """Without a scheme, we would have to guess between http and https."""
    url = server_url(typed) if "://" in typed else ""
    if not is_address(url) or re.search("[?#@]", typed):
        raise BadInput("--public-url takes an address like https://maze.example.org.")
    return url


def checked_port(port: int) -> int:
    if not 0 <= port <= 65535:
        raise BadInput(f"A port is a number from 0 to 65535, not {port}.")
    return port


@contextlib.contextmanager
def own_server(
    host: str, port: int | None, only_room: RoomRequest | None = None
) -> Iterator["OwnServer"]:
    """Run a server in a thread. If its database can't be opened, it runs without records."""
    from mazerace_client.core.launcher import OwnServer
    from mazerace_server.listening import addresses_of
    from mazerace_server.serve import serving_in_thread

    wanted = Options.port if port is None else port
    options = Options(
        checked_host(host),
        wanted,
        database_file(),
        stores_rooms=False,
        only_room=only_room,
        drain_seconds=0,
    )
    warning = None
    with _as_user_error(), contextlib.ExitStack() as running:
        while True:
            try:
                server = running.enter_context(serving_in_thread(options))
                break
            except CannotListen:
                if port is not None or options.port == 0:
                    raise
                options = replace(options, port=0)
            except CannotServe as error:
                options, warning = replace(options, database=None), f"{error} Races won't be saved."
        yield OwnServer(server.port, warning, server.only_room, addresses_of(host, server.port))


@contextlib.contextmanager
def _as_user_error() -> Iterator[None]:
    try:
        yield
    except CannotListen as error:
        raise UserError(str(error)) from None
    except (CannotServe, Refused) as error:
        raise BadInput(str(error)) from None
