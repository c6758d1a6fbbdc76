"""Races with churn, then a look for leaks (Linux with glibc): python -m tests.long.churn [RACES]"""

import asyncio
import ctypes
import gc
import os
import sys
import tempfile
from pathlib import Path
from random import Random

from mazerace_server.options import Options
from mazerace_server.room import room
from mazerace_server.room.members import roster
from mazerace_server.room.race import referee
from mazerace_server.serve import serving
from tests.support.network import Site

AT_ONCE = 40
MOST_GROWTH = 1.1


async def race(port, random):
    """Three racers: one finishes, and the others finish, leave, vanish, or vanish and return."""
    async with Site(port) as site:
        code = await site.room(width=5, height=5, fog=random.choice([None, None, 2]), time_limit=1)
        key = f"player {random.randrange(500):16}"
        stayer = await site.join(code, "Stayer", key=key)
        others = [await site.join(code, "Other") for _ in range(2)]
        await stayer.send("begin")
        start = await stayer.next("start")
        for other in others:
            fate = random.choice(["finish", "leave", "vanish", "return"])
            if fate in ("vanish", "return"):
                other.socket.transport.abort()
            if fate == "return":
                other = await site.join(code, "Other", token=other.token)
            if fate == "leave":
                await other.socket.close()
            elif fate != "vanish" and "rows" in start["maze"]:
                await other.run(start)
        if "rows" in start["maze"]:
            await stayer.run(start)
        assert (await stayer.next("results"))["saved"]


async def races(server, count, random):
    races_left = iter(range(count))

    async def one_after_another():
        for _ in races_left:
            await race(server.port, random)

    await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))
    await asyncio.sleep(room.EMPTY_FOR + 3)
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # glibc keeps freed pages, which would look like a leak
    resident_pages = int(Path("/proc/self/statm").read_text().split()[1])  # noqa: ASYNC240
    return {
        "rooms": len(server.registry.rooms),
        "connections": server.limiter.connections,
        "tasks": len(asyncio.all_tasks()),
        "descriptors": len(list(Path("/proc/self/fd").iterdir())),  # noqa: ASYNC240
        "Python objects": sys.getallocatedblocks(),
        "MiB": resident_pages * os.sysconf("SC_PAGE_SIZE") >> 20,
    }


async def main(count="10000"):
    room.EMPTY_FOR = 10
    roster.SEAT_HELD_FOR = referee.SEAT_HELD_FOR = 0.5
    with tempfile.TemporaryDirectory() as folder:
        options = Options(port=0, database=Path(folder) / "records.sqlite3", max_per_address=0)
        async with serving(options) as server:
            baseline = await races(server, 500, Random(0))
            print("after a warm-up of 500 races:", baseline, flush=True)
            after = await races(server, int(count), Random(1))
            print(f"after {count} more:", after)
    grew = max(after.pop(size) / baseline.pop(size) for size in ("Python objects", "MiB"))
    return after != baseline or after["rooms"] > 0 or grew > MOST_GROWTH


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*sys.argv[1:])))
