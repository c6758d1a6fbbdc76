"""What differs on Windows and macOS, as far as it can be tried anywhere."""

import asyncio
import socket

import pytest

from mazerace_client.cli.serving import own_server
from mazerace_server import serve
from mazerace_server.listening import listen
from mazerace_server.options import CannotListen, Options
from tests.support.network import Site
from tests.support.proactor import proactor_loop
from tests.support.processes import posix_only


async def test_a_race_runs_on_the_transports_of_windows(monkeypatch):
    def run(work):
        with asyncio.Runner(loop_factory=proactor_loop) as runner:
            return runner.run(work)

    monkeypatch.setattr(serve.asyncio, "run", run)
    with serve.serving_in_thread(Options(port=0, drain_seconds=0)) as server:
        port = server.port
        async with Site(port) as site:
            ada = await site.join(await site.room())
            assert (await ada.race_alone())["standings"][0]["finished"]
            await ada.socket.close()
            assert ada.socket.close_code == 1000


async def test_every_address_is_not_taken_beside_a_server_on_loopback(monkeypatch):
    async def as_on_macos(*arguments, **options):
        return "listening"

    monkeypatch.setattr(asyncio.get_running_loop(), "create_server", as_on_macos)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(CannotListen, match="already in use"):
            await listen(asyncio.Protocol, "0.0.0.0", port)
    assert await listen(asyncio.Protocol, "0.0.0.0", port) == "listening"


@posix_only
def test_hosting_raises_the_limit_on_open_files():
    import resource

    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, before[1]))
    try:
        with own_server("127.0.0.1", 0):
            assert resource.getrlimit(resource.RLIMIT_NOFILE)[0] >= min(before[1], 1024)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)
