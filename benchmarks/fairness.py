"""What distance does to a time, in the clear and in fog: python -m benchmarks.fairness"""

import asyncio

from mazerace import generate
from mazerace.movement.steps_left import shortest_path
from mazerace.settings.groups import MAX_SIGHT
from mazerace.wire.to_server import Ready
from mazerace_server.options import Options
from mazerace_server.serve import serving
from tests.support.mazes import directions
from tests.support.network import Site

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


async def main() -> None:
    async with serving(Options(port=0, drain_seconds=0)) as server, Site(server.port) as site:
        for fog in (None, *range(1, MAX_SIGHT + 1)):
            near, far = await asyncio.gather(time_at(site, 0.01, fog), time_at(site, 0.2, fog))
            print(f"fog {fog}: {near} ms at 10 ms, {far} ms at 200 ms, ratio {far / near:.3f}")


if __name__ == "__main__":
    asyncio.run(main())
