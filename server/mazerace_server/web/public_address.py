"""The address of this server that a player can give to others."""

from aiohttp import web

from mazerace.invites import ADDRESS_HEADER, is_address, is_loopback
from mazerace_server.listening import addresses_of
from mazerace_server.web.address_limiter import PASSED_ON
from mazerace_server.web.context import LIMITER, OPTIONS


def public_address(request: web.Request, reached_by: str | None = None) -> str | None:
    """None if no other device can reach the server. Give it only to the client that asked.

    `reached_by` is what the client says that it used.
    """
    options = request.app[OPTIONS]
    if options.public_url:
        return options.public_url
    used = reached_by or request.headers.get(ADDRESS_HEADER) or requested_address(request)
    if not is_address(used):
        return None
    if not is_loopback(used):
        return used
    # The player is at the server's own machine, which may also be listening on its network.
    _, port, *_ = request.get_extra_info("sockname") or ("", 0)
    return next((url for url in addresses_of(options.host, port) if not is_loopback(url)), None)


def requested_address(request: web.Request) -> str:
    """Going by the request's headers. Empty if another of our servers has passed it on."""
    scheme, host = request.scheme, request.host
    if request.app[LIMITER].is_proxy(request.remote or ""):
        scheme = request.headers.get("X-Forwarded-Proto", scheme)
        host = request.headers.get("X-Forwarded-Host", host)
    return "" if PASSED_ON in request.headers else f"{scheme}://{host}"
