"""Three servers on PostgreSQL under load, with kills, freezes and a crash of the database.

Afterwards every announced result must be stored exactly once, and every cup must add up:
python -m tests.long.chaos [SECONDS] [SEED]
"""

import asyncio
import contextlib
import os
import signal
import sys
import tempfile
import threading
from collections import Counter
from random import Random
from time import monotonic

import psycopg

from mazerace.wire.to_client import Phase, Results
from mazerace.wire.to_server import Join, Ready
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.session import Session
from mazerace_server.room.cup import POINTS
from tests.support.mazes import RIGHT, corridor
from tests.support.network import Site
from tests.support.postgres import running_postgres
from tests.support.processes import server_process

ROOMS, RACERS = 30, 4


class ServerPool:
    def __init__(self, url, stack):
        self.tracebacks = 0
        self._url, self._stack = url, stack
        self.servers = [self._start(0) for _ in range(3)]

    async def signal_and_revive(self, index, how):
        server = self.servers[index]
        server.send_signal(how)
        await asyncio.sleep(12)  # past its lease
        if how == signal.SIGSTOP:
            server.send_signal(signal.SIGCONT)
        else:
            self.servers[index] = await asyncio.to_thread(self._start, server.port)

    def _start(self, port):
        options = "--database", self._url, "--max-per-address", 0, "--drain-seconds", 5
        server = self._stack.enter_context(server_process(*options, port=port))
        threading.Thread(target=self._read_log, args=[server], daemon=True).start()
        return server

    def _read_log(self, server):
        for line in server.stderr:
            self.tracebacks += "Traceback" in line
            if " INFO " not in line and "taken it over" not in line:
                print(f"  {server.port}: {line:.150}".rstrip())


async def balancer(site, pool, random):
    """Sends each new connection to any server, dead or alive."""
    proxy = await site.proxy()

    async def keep_changing_target():
        while True:
            proxy.target = random.choice(pool.servers).port
            await asyncio.sleep(0.01)

    site.keep_running(keep_changing_target())
    return f"http://127.0.0.1:{proxy.port}"


def racer(invite, number, announced, random):
    key = f"the key of racer {random.randrange(10**9)} {number}"
    session = Session(invite, Join(1, f"Racer {number}", key=key))

    async def play():
        while True:
            await asyncio.sleep(random.uniform(0.1, 0.6))
            if session.phase in (Phase.LOBBY, Phase.RESULTS):
                session.send(Ready())
            session.press(RIGHT)

    def note(message):
        if isinstance(message, Results):
            announced.setdefault(message.race, message)

    session.listeners.append(note)
    return session.run(), play()


def check_cups(announced):
    """Each table is the one before it plus what its own race gave out."""
    before = Counter()
    for results in announced.values():
        rows = results.cup.table
        table = Counter({it.name: it.points for it in rows})
        gained = Counter({it.name: it.gained for it in rows})
        times = sorted((it.time_ms, it.steps) for it in results.standings if it.finished)
        assert gained.total() == sum(POINTS[times.index(it)] for it in times)
        assert table - gained == before, (table, gained, before)
        before = +table if results.cup.round < results.cup.rounds else Counter()


async def main(seconds="240", seed="1"):
    random, rooms, faults = Random(seed), {}, Counter()
    with running_postgres() as postgres, contextlib.ExitStack() as stack:
        pool = ServerPool(postgres.url, stack)
        async with Site(pool.servers[0].port) as site:
            url, tasks = await balancer(site, pool, random), []
            for number in range(ROOMS):
                async with Site(pool.servers[number % 3].port) as maker:
                    code = await maker.room(maze=corridor(40), pace=15, rounds=5, countdown=1)
                for who in range(RACERS):
                    work = racer(Invite(url, code), who, rooms.setdefault(code, {}), random)
                    tasks += map(site.keep_running, work)
            ends_at = monotonic() + float(seconds)
            while monotonic() < ends_at:
                await asyncio.sleep(random.uniform(3, 8))
                if faults.total() % 6 == 3:
                    faults["database crash"] += 1
                    await asyncio.to_thread(postgres.crash)
                    await asyncio.sleep(10)
                    await asyncio.to_thread(postgres.start)
                else:
                    how = random.choice([signal.SIGKILL, signal.SIGSTOP] * 2 + [signal.SIGTERM])
                    faults[how.name] += 1
                    await pool.signal_and_revive(random.randrange(3), how)
            before = {code: len(announced) for code, announced in rooms.items()}
            await asyncio.sleep(30)
            assert not [task.exception() for task in tasks if task.done()], "a client gave up"
            assert all(len(rooms[code]) > count for code, count in before.items()), "a room stuck"
        with psycopg.connect(postgres.url) as database:
            stored = set(database.execute("SELECT race_id, seat, time_ms FROM results"))
    everything = [results for announced in rooms.values() for results in announced.values()]
    for results in everything:
        rows = {(results.race, it.id, it.time_ms) for it in results.standings}
        assert rows <= stored, results
    for announced in rooms.values():
        check_cups(announced)
    assert not pool.tracebacks
    races = {race for race, _, _ in stored}
    unsaved = {it.race for it in everything if not it.saved}
    print(f"{dict(faults)}: {len(everything)} results announced, {len(unsaved)} of them as")
    print(f"waiting. All are among the {len(races)} stored, and every cup adds up.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["MAZERACE_HOME"]:
        asyncio.run(main(*sys.argv[1:]))
