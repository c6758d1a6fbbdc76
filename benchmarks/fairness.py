"""What distance does to a time, and what bots score: python -m benchmarks.fairness"""

import asyncio
import statistics
from random import Random

from mazerace.wire.to_server import Ready
from mazerace_client.bots.bot import Bot
from mazerace_client.bots.levels import LEVELS
from mazerace_client.core.network.invite import Invite
from mazerace_server.options import Options
from mazerace_server.serve import serving
from tests.support.mazes import RIGHT, corridor
from tests.support.network import Site

MAZES = 20


async def time_at(site: Site, round_trip: float) -> int:
    """The racer waits a second first, so that the floor of steps / pace plays no part."""
    proxy = await site.proxy(delay=round_trip / 2)
    session = await site.session(
        await site.room(maze=corridor(30), pace=15), port=proxy.port, one_step=False
    )
    session.send(Ready())
    await session.until(lambda: session.race)
    await asyncio.sleep(1)
    session.press(RIGHT)
    await session.until(lambda: session.results)
    return int(session.results.standings[0].time_ms)


async def bot_result(site: Site, level: str, seed: int) -> tuple[float, int]:
    invite = Invite(site.url, await site.room(width=39, height=21, pace=15, seed=seed))
    bot = Bot(invite, "Bot", LEVELS[level], Random(seed))
    site.keep_running(bot.run())
    session = bot.session
    await session.until(lambda: session.room)
    session.send(Ready())
    await session.until(lambda: session.results)
    assert session.results is not None
    standing = session.results.standings[0]
    return (standing.time_ms or 0) / 1000, standing.score


async def main() -> None:
    async with serving(Options(port=0, drain_seconds=0)) as server, Site(server.port) as site:
        for _ in range(3):
            near, far = await asyncio.gather(time_at(site, 0.01), time_at(site, 0.2))
            print(
                f"the same run at 10 ms and at 200 ms: {near} and {far} ms, {abs(far - near)} apart"
            )
        races = [
            asyncio.gather(*(bot_result(site, level, seed) for seed in range(MAZES)))
            for level in LEVELS
        ]
        for level, results in zip(LEVELS, await asyncio.gather(*races), strict=True):
            seconds, score = map(statistics.median, zip(*results, strict=True))
            print(
                f"{level} bot, median of {MAZES} classic mazes: {seconds:.1f} s, score {score:.0f}"
            )


if __name__ == "__main__":
    asyncio.run(main())
