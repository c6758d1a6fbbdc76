"""What 1,000 racers write to PostgreSQL: python -m benchmarks.writes

Rooms of 8 run cups of 20-second races. The racers stand still, which spares the driver and
changes only the size of a replay.
"""

import asyncio
import secrets

import psycopg

from tests.support.network import Site
from tests.support.postgres import running_postgres
from tests.support.processes import server_process

ROOMS, RACERS, RACE_SECONDS = 125, 8, 20
CYCLE_SECONDS = RACE_SECONDS + 15 + 3
FIGURES = {
    "transactions and savepoints": "SELECT txid_snapshot_xmax(txid_current_snapshot())",
    "rows written": "SELECT sum(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_user_tables",
    "kB of log": "SELECT (pg_current_wal_lsn() - '0/0') / 1000",
    "races saved": "SELECT count(*) FROM races",
}


def read(url: str) -> dict[str, float]:
    with psycopg.connect(url, autocommit=True) as database:
        return {name: float(database.execute(sql).fetchone()[0]) for name, sql in FIGURES.items()}


async def open_room(site: Site, delay: float) -> None:
    await asyncio.sleep(delay)
    settings = {"width": 39, "height": 21, "countdown": 3, "time_limit": RACE_SECONDS}
    code = await site.room(**settings, rounds=12)
    racers = [await site.join(code, key=secrets.token_hex(16)) for _ in range(RACERS)]
    await racers[0].send("begin")


async def main(port: int, url: str) -> None:
    async with Site(port) as site:
        await asyncio.gather(*(open_room(site, n * CYCLE_SECONDS / ROOMS) for n in range(ROOMS)))
        before, cpu = read(url), await site.metric("cpu_seconds_total", "process")
        await asyncio.sleep(seconds := 2 * CYCLE_SECONDS)
        for name, total in read(url).items():
            print(f"{name}: {(total - before[name]) / seconds:.1f} a second")
        cpu = await site.metric("cpu_seconds_total", "process") - cpu
        print(f"the server's share of a core, without steps: {cpu / seconds:.2f}")


if __name__ == "__main__":
    with running_postgres() as postgres:
        options = "--database", postgres.url, "--max-per-address", 0
        with server_process(*options) as server:
            asyncio.run(main(server.port, postgres.url))
