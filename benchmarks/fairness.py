"""What distance does to a time, and what bots score: python -m benchmarks.fairness"""

import asyncio
import statistics
from random import Random

from mazerace import generate
from mazerace.racing.settings import MAX_SIGHT
from mazerace.solver import shortest_path
from mazerace.wire.to_server import Ready
from mazerace_client.bots.bot import Bot
from mazerace_client.bots.levels import LEVELS
from mazerace_client.core.network.invite import Invite
from mazerace_server.options import Options
from mazerace_server.serve import serving
from tests.support.mazes import directions
from tests.support.network import Site

MAZES = 20
THOUGHT = 0.1


async def time_at(site: Site, round_trip: float, fog: int | None) -> int:
    """The shortest path, with a moment's thought at the start and at each junction."""
    proxy = await site.proxy(delay=round_trip / 2)
    code = await site.room(width=21, height=15, seed=1, pace=15, fog=fog)
    session = await site.session(code, port=proxy.port, one_step=False)
    path = shortest_path(generate(21, 15, seed=1))
    turns = dict(zip(path, directions(path), strict=False))
    session.send(Ready())
    await session.until(lambda: session.race)
    runner = session.race.runner
    while runner.position in turns:
        await asyncio.sleep(THOUGHT)
        session.press(turns[runner.position])
        await session.until(lambda: not runner.busy or session.results)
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
        for fog in (None, *range(1, MAX_SIGHT + 1)):
            near, far = await asyncio.gather(time_at(site, 0.01, fog), time_at(site, 0.2, fog))
            print(f"fog {fog}: {near} ms at 10 ms, {far} ms at 200 ms, ratio {far / near:.3f}")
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
