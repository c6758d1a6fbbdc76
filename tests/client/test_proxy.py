import asyncio
import os

import pytest

from mazerace.wire.to_server import Join
from mazerace_client.core.errors import UserError
from mazerace_client.core.network.api import Api
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.network.proxy import proxy_for
from mazerace_client.core.session import Session

FAR = "http://maze.example:8765"


@pytest.fixture(autouse=True)
def no_proxies_yet(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize(
    "host", ["localhost", "127.0.0.1", "192.168.1.5", "10.1.2.3", "[fe80::1]", "den", "den.local"]
)
def test_the_local_network_is_reached_directly_whatever_the_proxy(monkeypatch, host):
    monkeypatch.setenv("all_proxy", "socks5://127.0.0.1:1")
    with pytest.raises(UserError, match="socks5"):
        proxy_for(FAR)
    assert proxy_for(f"http://{host}:8765") is None


def test_the_proxy_goes_by_the_scheme_and_no_proxy_overrules_it(monkeypatch):
    monkeypatch.setenv("https_proxy", "127.0.0.1:3128")
    assert (proxy_for(FAR), proxy_for("https://maze.example")) == (None, "http://127.0.0.1:3128")
    monkeypatch.setenv("no_proxy", "maze.example")
    assert proxy_for("https://maze.example") is None


@pytest.mark.parametrize(
    ("proxy", "complaint"),
    [
        ("socks5://ada:hunter2@127.0.0.1:1", "can't use your socks5 proxy"),
        ("http://ada:hunter2@127.0.0.1:port", "not a valid address"),
        ("http://ada:hunter2@127.0.0.1:1", "through the proxy 127.0.0.1:1"),
    ],
)
async def test_a_proxy_that_cannot_be_used_is_named_without_its_password(
    monkeypatch, proxy, complaint
):
    monkeypatch.setenv("all_proxy", proxy)
    for attempt in (Api(FAR).public_rooms, Session(Invite(FAR, "ACDEFH"), Join(1, "Ada")).run):
        with pytest.raises(UserError, match=complaint) as caught:
            await attempt()
        assert "hunter2" not in str(caught.value)


async def test_both_kinds_of_request_use_the_proxy_and_neither_reads_netrc(monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login ada password hunter2\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    requests = []

    async def refuse(reader, writer):
        requests.append((await reader.readuntil(b"\r\n\r\n")).decode())
        writer.write(b"HTTP/1.1 502 No\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as proxy:
        monkeypatch.setenv(
            "http_proxy", f"http://me:pw@127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
        )
        for attempt in (Api(FAR).public_rooms, Session(Invite(FAR, "ACDEFH"), Join(1, "Ada")).run):
            with pytest.raises(UserError):
                await attempt()
    assert [request.split()[0] for request in requests] == ["GET", "CONNECT"]
    assert all("\nProxy-Authorization" in it and "\nAuthorization" not in it for it in requests)
