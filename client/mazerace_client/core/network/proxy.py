"""Whether to reach a server through a proxy: one rule, for HTTP and for the websocket."""

import ipaddress
import urllib.request
from urllib.parse import urlsplit

from mazerace.names import printable
from mazerace_client.core.errors import UserError

_LOCAL_DOMAINS = (".localhost", ".local", ".lan", ".home.arpa", ".internal")


def proxy_for(server: str) -> str | None:
    """The proxy that the system names for this server, or None to go direct. Raises UserError."""
    parts, named = urlsplit(server), urllib.request.getproxies()
    proxy = named.get(parts.scheme) or named.get("all")
    if not proxy or _is_local(parts.hostname or "") or urllib.request.proxy_bypass(parts.netloc):
        return None
    return _usable(proxy if "://" in proxy else f"http://{proxy}", server)


def route_to(server: str) -> str:
    """The server and any proxy on the way, in words. A proxy's password is left out."""
    proxy = proxy_for(server)
    through = f" through the proxy {urlsplit(proxy).netloc.rpartition('@')[2]}" if proxy else ""
    return server + printable(through)


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_DOMAINS)


def _usable(proxy: str, server: str) -> str:
    advice = f"set {urlsplit(server).scheme}_proxy to an HTTP proxy, or name the server in no_proxy"
    try:
        parts = urlsplit(proxy)
        has_address = bool(parts.hostname) and parts.port != 0
    except ValueError:
        has_address = False
    if not has_address:
        raise UserError(f"The proxy in your settings is not a valid address: {advice}.")
    if parts.scheme not in ("http", "https"):
        raise UserError(f"Maze Race can't use your {parts.scheme} proxy: {advice}.")
    return f"{parts.scheme}://{parts.netloc}"
