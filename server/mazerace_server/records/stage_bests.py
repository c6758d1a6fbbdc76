"""Keeping each player's best run of each stage in step with their results.

Lock the players' rows before calling anything here that writes.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from mazerace.racing.run import Standing
from mazerace.wire.to_client import Outcome
from mazerace_server.records.schema import results, stage_bests
from mazerace_server.records.stage_ranks import ranks, recount


class _Best(NamedTuple):
    player_id: str
    stage: str
    race_id: str
    seat: int
    time_ms: int
    unhinted_ms: int | None


def keep_best_runs(
    connection: sa.Connection, stage: str, race_id: str, standings: dict[str, Standing]
) -> None:
    """`standings` are by player."""
    runs = [
        _Best(player, stage, race_id, it.id, it.time_ms, None if it.hints else it.time_ms)
        for player, it in standings.items()
        if it.time_ms is not None
    ]
    theirs = (stage_bests.c.stage == stage) & stage_bests.c.player_id.in_(standings)
    before = _take_out(connection, theirs)
    _put_back(connection, before, _best_of([*before, *runs]))


def strike(connection: sa.Connection, race_id: str) -> None:
    """Call before the race's results are deleted."""
    in_race = sa.select(results.c.player_id, results.c.stage).where(results.c.race_id == race_id)
    before = _take_out(
        connection, sa.tuple_(stage_bests.c.player_id, stage_bests.c.stage).in_(in_race)
    )
    others = sa.select(results).where(results.c.race_id != race_id, results.c.time_ms.is_not(None))
    runs = [
        _Best(it.player_id, it.stage, r.race_id, r.seat, r.time_ms, None if r.hints else r.time_ms)
        for it in before
        for r in connection.execute(
            others.where(results.c.player_id == it.player_id, results.c.stage == it.stage).order_by(
                results.c.finished_at
            )
        )
    ]
    _put_back(connection, before, _best_of(runs))


def remove_player(connection: sa.Connection, player: str) -> None:
    _put_back(connection, _take_out(connection, stage_bests.c.player_id == player), [])


def outcomes_of(connection: sa.Connection, stage: str, rows: Sequence[Any]) -> list[Outcome]:
    """`rows` are the players' results in a race that has just been saved."""
    race_id, players = rows[0].race_id, [row.player_id for row in rows]
    earlier = results.alias("earlier")
    has_earlier_finish = sa.exists().where(
        earlier.c.player_id == stage_bests.c.player_id,
        earlier.c.stage == stage,
        earlier.c.race_id != race_id,
        earlier.c.time_ms.is_not(None),
    )
    new_bests = sa.select(stage_bests, has_earlier_finish.label("has_earlier_finish")).where(
        stage_bests.c.stage == stage,
        stage_bests.c.player_id.in_(players),
        stage_bests.c.race_id == race_id,
    )
    found = connection.execute(new_bests).all()
    rank_of = ranks(connection, stage, (it.time_ms for it in found))
    outcomes = {
        it.seat: Outcome(
            it.seat, True, first_finish=not it.has_earlier_finish, stage_place=rank_of[it.time_ms]
        )
        for it in found
    }
    return [outcomes.get(row.seat) or Outcome(row.seat) for row in rows]


def _best_of(runs: Iterable[_Best]) -> list[_Best]:
    """For each player, among runs of one stage. Of equal times, the first stays."""
    bests: dict[str, _Best] = {}
    for run in runs:
        best = bests.get(run.player_id, run)
        unhinted_ms = min(filter(None, (best.unhinted_ms, run.unhinted_ms)), default=None)
        faster = run if run.time_ms < best.time_ms else best
        bests[run.player_id] = faster._replace(unhinted_ms=unhinted_ms)
    return list(bests.values())


def _take_out(connection: sa.Connection, which: sa.ColumnElement[bool]) -> list[_Best]:
    deleted = sa.delete(stage_bests).where(which).returning(*stage_bests.c[_Best._fields])
    return [_Best(*row) for row in connection.execute(deleted)]


def _put_back(connection: sa.Connection, before: list[_Best], after: list[_Best]) -> None:
    if after:
        connection.execute(sa.insert(stage_bests), [it._asdict() for it in after])
    removed, added = ([(it.stage, it.time_ms) for it in bests] for bests in (before, after))
    recount(connection, removed, added)
