"""Taking a port, with enough open files for all who may connect to it."""

import asyncio
import contextlib
import errno
import ipaddress
import os
import socket
import sys
from collections.abc import Callable

import ifaddr
from yarl import URL

from mazerace_server.options import CannotListen, CannotServe, Options

_ACCEPT_BACKLOG = 1024
_OPEN_FILES = 10_240
_LOOPBACK_OF_WILDCARD = {"0.0.0.0": "127.0.0.1", "::": "::1"}


async def listen(protocol: Callable[[], asyncio.Protocol], host: str, port: int) -> asyncio.Server:
    """Takes the port, but accepts nobody until told to `start_serving`. Raises CannotListen."""
    _allow_many_open_files()
    loop = asyncio.get_running_loop()
    try:
        _check_loopback_is_free(host, port)
        return await loop.create_server(
            protocol, host, port, backlog=_ACCEPT_BACKLOG, start_serving=False
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            message = f"Port {port} is already in use: choose another with --port."
        else:
            reason = os.strerror(number) if number > 0 else "there is no such address here"
            message = f"Can't listen on {host!r}, port {port}: {reason}."
        raise CannotListen(message) from error


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def addresses_of(listen_host: str, port: int) -> list[str]:
    """URLs that reach a server listening here, the likeliest to suit a friend first."""
    if listen_host not in _LOOPBACK_OF_WILDCARD:
        return [url_of(listen_host, port)]
    interfaces = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    found = [it.ip if isinstance(it.ip, str) else it.ip[0] for it in interfaces]
    version = 4 if listen_host == "0.0.0.0" else 6
    usable = [ip for ip in map(ipaddress.ip_address, found) if ip.version == version]
    # Home networks are 192.168; 172 is usually a container bridge.
    usable.sort(key=lambda ip: (ip.is_loopback, not str(ip).startswith(("192.168.", "10."))))
    return [url_of(str(ip), port) for ip in usable if not ip.is_link_local]


def own_address(options: Options, port: int) -> str:
    """Where other servers reach us. A lease with this address is from an earlier run of ours."""
    if options.advertise is None:
        is_wildcard = options.host in _LOOPBACK_OF_WILDCARD
        return url_of(socket.gethostname() if is_wildcard else options.host, port)
    with contextlib.suppress(ValueError):
        url = URL(options.advertise)
        if url.scheme in ("http", "https") and url.host and not (url.query or url.password):
            return str(url).rstrip("/")
    raise CannotServe("--advertise takes a URL like http://10.0.0.5:8765.")


def _check_loopback_is_free(host: str, port: int) -> None:
    """macOS and Windows let us take every address while another program has loopback.

    Our own client would then reach that program. Binding loopback itself fails on every system.
    """
    if port and (loopback := _LOOPBACK_OF_WILDCARD.get(host)):
        family = socket.AF_INET6 if ":" in loopback else socket.AF_INET
        try:
            socket.create_server((loopback, port), family=family).close()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise


def _allow_many_open_files() -> None:
    """The usual limit, 1,024 or on macOS 256, is far below the limit on connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
