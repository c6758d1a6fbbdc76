"""The boards at 100,000 races, beside the same at 1,000: python -m benchmarks.records"""

import contextlib
import statistics
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from random import Random

import sqlalchemy as sa

from mazerace.campaign.stages import STAGES
from mazerace.wire.api import key_hash, player_id
from mazerace_server.records import queries, schema
from mazerace_server.records.database import Database
from mazerace_server.records.entries import Window
from mazerace_server.records.stage_queries import finished_stages, stage_board
from mazerace_server.records.stage_ranks import recount
from tests.support.mazes import ADA, BOB, FORK, FORK_ROUTE, race_on, walk
from tests.support.records import store
from tests.support.stages import key_of, save_stage

FIRST = datetime(2026, 1, 1, tzinfo=UTC)
PAGE = Window(0, 20)
STAGE = next(iter(STAGES))


def fill(connection: sa.Connection, races: int) -> None:
    """Four racers a race, and a player for every five races. Player 0 is in every race.

    Everybody is on one stage's board, and player 0 has finished every stage.
    """
    random, keys = Random(1), [key_hash(key_of(n)) for n in range(races // 5)]
    ids = list(map(player_id, keys))
    rows: dict[sa.Table, list[dict[str, object]]] = {
        table: [] for table in schema.metadata.sorted_tables
    }
    for player, key in zip(ids, keys, strict=True):
        skill = {"mu": 25, "sigma": 3, "rating": random.randrange(2000), "rated_races": 20}
        rows[schema.players].append({"id": player, "key_hash": key, "name": "Ada", **skill})
    for number in range(races):
        race, at = f"{random.getrandbits(64):016x}", FIRST + timedelta(minutes=number)
        stage = STAGE if number % 2 else None
        about = {"kind": "39×21 kruskal", "settings": "{}", "shortest": 70, "racers": 4}
        rows[schema.races].append({"id": race, "finished_at": at, **about})
        rows[schema.replays].append({"race_id": race, "deflated": random.randbytes(1200)})
        # Player 0 is last on the stage's board, where a place would cost most to count.
        first_time_ms = random.randrange(9000, 60_000) if number else 60_000
        for seat, player in enumerate([ids[0], *random.choices(ids, k=3)], 1):
            entry = {"race_id": race, "seat": seat, "player_id": player}
            time_ms = first_time_ms if seat == 1 else random.randrange(9000, 60_000)
            run = {
                "name": "Ada",
                "bot": False,
                "place": seat,
                "steps": 80,
                "hints": 0,
                "score": 500,
            }
            rows[schema.results].append(
                {
                    **entry,
                    **run,
                    "time_ms": time_ms,
                    "finished_at": at,
                    "maze": race,
                    "stage": stage,
                }
            )
        if number < len(ids):
            best = {"race_id": race, "seat": 1, "player_id": ids[number], "stage": STAGE}
            rows[schema.stage_bests].append(best | {"time_ms": first_time_ms})
            entry = {"race_id": race, "seat": 1, "player_id": ids[number]}
            rows[schema.daily_attempts].append({**entry, "day": FIRST.date(), "time_ms": time_ms})
            rows[schema.bests].append({**entry, "kind": about["kind"], "score": 500})
    own = rows[schema.stage_bests][0]
    rows[schema.stage_bests] += [own | {"stage": it} for it in STAGES if it != STAGE]
    for table, values in rows.items():
        if values:
            connection.execute(sa.insert(table), values)
    recount(connection, [], [(it["stage"], it["time_ms"]) for it in rows[schema.stage_bests]])


def median_ms(work: Callable[[], object], rounds: int = 31) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - began)

    return statistics.median(once() for _ in range(rounds))


def measure(path: Path, races: int) -> dict[str, float]:
    keys, numbers = {ADA: key_hash(key_of(0)), BOB: key_hash(key_of(1))}, count()
    busiest, race = player_id(keys[ADA]), race_on(FORK)
    walk(race, ADA, FORK_ROUTE)
    with contextlib.closing(Database(path)) as database:
        with database.writing() as connection:
            fill(connection, races)

        def save() -> None:
            with database.writing() as connection:
                store(connection, race, next(numbers), keys)

        with database.reading() as reader:
            before_last = queries.history(reader, busiest, Window(races - 21, 1)).items[0]
            deepest = Window(0, 20, before_last.race)
            times = {
                "rating board": median_ms(lambda: queries.rating_board(reader, PAGE)),
                "daily board": median_ms(lambda: queries.daily_board(reader, FIRST.date(), PAGE)),
                "history": median_ms(lambda: queries.history(reader, busiest, PAGE)),
                "history, last page": median_ms(lambda: queries.history(reader, busiest, deepest)),
                "the same by offset": median_ms(
                    lambda: queries.history(reader, busiest, Window(races - 20, 20)), 3
                ),
                "bests": median_ms(lambda: queries.personal_bests(reader, busiest, PAGE)),
                "campaign progress": median_ms(lambda: finished_stages(reader, busiest)),
                "stage board, own place": median_ms(
                    lambda: stage_board(reader, STAGE, PAGE, busiest)
                ),
            }
        times["saving a stage"] = median_ms(lambda: save_stage(database, next(numbers), {0: 8000}))
        times["saving a race"] = median_ms(save)
    return times | {"opening": median_ms(lambda: Database(path).close(), 5)}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        few, many = (measure(Path(folder) / f"{races}.sqlite3", races) for races in (1000, 100_000))
    for name in few:
        ratio = many[name] / few[name]
        print(f"{name:<26}{few[name]:8.2f} ms {many[name]:8.2f} ms   ratio {ratio:.1f}")


if __name__ == "__main__":
    main()
