"""The share of sockets passed on behind nginx: python -m benchmarks.proxy

Needs nginx, openssl and PostgreSQL.
"""

import asyncio
import contextlib
import tempfile
from pathlib import Path

import aiohttp

from tests.support.network import Site
from tests.support.postgres import running_postgres
from tests.support.processes import server_process
from tests.support.proxies import Front, nginx

SERVERS, ROOMS, RACERS = 4, 40, 8


async def measure(front: Front, ports: list[int]) -> None:
    async with contextlib.AsyncExitStack() as stack:
        http = await stack.enter_async_context(aiohttp.ClientSession())
        sites = [await stack.enter_async_context(Site(port)) for port in ports]

        async def code_from(path: str) -> str:
            async with http.post(f"{front.url}/api/{path}", ssl=front.trust) as reply:
                return str((await reply.json())["code"])

        async def race_quickly() -> None:
            await front.join(await code_from("quick-race"), stack)

        for _ in range(ROOMS // 2):
            code = await code_from("rooms")
            await asyncio.gather(*(front.join(code, stack) for _ in range(RACERS)))
            await asyncio.gather(*(race_quickly() for _ in range(RACERS)))
        passed_on = sum([await site.metric("passed_on") for site in sites])
        racers = [await site.metric("racers") for site in sites]
        print(f"{passed_on:.0f} of {sum(racers):.0f} sockets passed on; by server: {racers}")


def main() -> None:
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        url = stack.enter_context(running_postgres()).url
        options = "--host", "127.0.0.1", "--database", url, "--max-per-address", 0
        ports = [
            stack.enter_context(server_process(*options, MAZERACE_HOME=folder)).port
            for _ in range(SERVERS)
        ]
        asyncio.run(measure(stack.enter_context(nginx(Path(folder), *ports)), ports))


if __name__ == "__main__":
    main()
