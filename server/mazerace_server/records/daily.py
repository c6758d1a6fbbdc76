"""Tries at the daily maze, and streaks. Only the first try that a player begins counts."""

from collections.abc import Collection
from datetime import date

import sqlalchemy as sa

from mazerace.racing.run import Standing
from mazerace_server.records.schema import daily_attempts, daily_starts
from mazerace_server.records.sql import upsert


def first_try(connection: sa.Connection, day: date, player: str) -> str | None:
    theirs = (daily_starts.c.player_id == player) & (daily_starts.c.day == day)
    race_id: str | None = connection.scalar(sa.select(daily_starts.c.race_id).where(theirs))
    return race_id


def claim_try(
    connection: sa.Connection, race_id: str, day: date, player: str, server: str | None = None
) -> bool:
    """Make this race the player's try of the day, unless they have one. Returns whether it is.

    With a `server`, the try is given back if that server dies before the race is saved.
    """
    row = {"player_id": player, "day": day, "race_id": race_id, "server": server}
    claim = upsert(connection, daily_starts).values(row)
    ours = daily_starts.c.race_id == race_id
    key = ["player_id", "day"]
    connection.execute(
        claim.on_conflict_do_update(index_elements=key, set_={"server": server}, where=ours)
    )
    return first_try(connection, day, player) == race_id


def give_back_tries(connection: sa.Connection, race_id: str, keeping: Collection[str]) -> None:
    """For those whose try was claimed for the race, but who did not run it."""
    in_race = daily_starts.c.race_id == race_id
    connection.execute(
        sa.delete(daily_starts).where(in_race, daily_starts.c.player_id.not_in(keeping))
    )


def enter_tries(
    connection: sa.Connection, race_id: str, day: date, standings: dict[str, Standing]
) -> dict[str, Standing]:
    """Put these players' tries on the board, finished or not. Returns those that were first."""
    give_back_tries(connection, race_id, keeping=standings)
    first = {who: it for who, it in standings.items() if claim_try(connection, race_id, day, who)}
    for player, standing in first.items():
        row = {"day": day, "player_id": player, "race_id": race_id, "seat": standing.id}
        connection.execute(sa.insert(daily_attempts), {**row, "time_ms": standing.time_ms})
    return first


def place_on_board(connection: sa.Connection, day: date, time_ms: int) -> int:
    faster = (daily_attempts.c.day == day) & (daily_attempts.c.time_ms < time_ms)
    return 1 + connection.execute(sa.select(sa.func.count()).where(faster)).scalar_one()


def streaks(connection: sa.Connection, day: date, player: str) -> tuple[int, int]:
    """Days in a row with a first try finished: as of `day`, and the most there have been.

    A streak stands through `day` until that day's try has been lost.
    """
    tries = sa.select(daily_attempts.c.day, daily_attempts.c.time_ms).where(
        daily_attempts.c.player_id == player, daily_attempts.c.day <= day
    )
    streak, best, last = 0, 0, date.min
    for tried, time_ms in connection.execute(tries.order_by(daily_attempts.c.day)):
        if time_ms is None:
            streak = 0
        elif (tried - last).days == 1:
            streak += 1
        else:
            streak = 1
        best, last = max(best, streak), tried
    current = streak if (day - last).days <= 1 else 0
    return current, best
