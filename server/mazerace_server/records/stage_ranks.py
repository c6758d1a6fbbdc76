"""A time's rank on a stage's board, at a cost that doesn't grow with the board.

Counting the faster rows would take longest for those who are furthest down. So the counts are kept
in a Fenwick tree: the row for `up_to_ms` counts the times in a range that ends there, and is as
long as that number's lowest set bit. A time is in at most 21 ranges, and a rank adds up as many.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

import sqlalchemy as sa

from mazerace_server.records.schema import stage_time_counts as counts
from mazerace_server.records.sql import upsert

_LONGEST_MS = 2**20
"""Over 17 minutes, which is more than a stage's time limit and all of its hints."""

StageTime = tuple[str, int]


def recount(
    connection: sa.Connection, removed: Iterable[StageTime], added: Iterable[StageTime]
) -> None:
    """Call once in a transaction, which then locks rows in the same order as any other."""
    changes = Counter(_ranges_holding(added))
    changes.subtract(_ranges_holding(removed))
    rows = [
        {"stage": stage, "up_to_ms": up_to_ms, "players": change}
        for (stage, up_to_ms), change in sorted(changes.items())
        if change
    ]
    if rows:
        insert = upsert(connection, counts)
        total = {"players": counts.c.players + insert.excluded.players}
        key = ["stage", "up_to_ms"]
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=total), rows)


def ranks(connection: sa.Connection, stage: str, times_ms: Iterable[int]) -> dict[int, int]:
    """By time: one more than the number of faster players."""
    ranges = {time_ms: list(_ranges_below(time_ms)) for time_ms in times_ms}
    wanted = counts.c.up_to_ms.in_({end for ends in ranges.values() for end in ends})
    query = sa.select(counts.c.up_to_ms, counts.c.players).where(counts.c.stage == stage, wanted)
    players = Counter({row.up_to_ms: row.players for row in connection.execute(query)})
    return {time_ms: 1 + sum(players[end] for end in ends) for time_ms, ends in ranges.items()}


def board_size(connection: sa.Connection, stage: str) -> int:
    everybody = counts.c.stage == stage, counts.c.up_to_ms == _LONGEST_MS
    return connection.scalar(sa.select(counts.c.players).where(*everybody)) or 0


def _ranges_holding(times: Iterable[StageTime]) -> Iterator[StageTime]:
    for stage, end in times:
        while end <= _LONGEST_MS:
            yield stage, end
            end += end & -end


def _ranges_below(time_ms: int) -> Iterator[int]:
    end = time_ms - 1
    while end > 0:
        yield end
        end -= end & -end
