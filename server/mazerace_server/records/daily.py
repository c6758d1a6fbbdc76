"""Whose attempt at a daily maze counts: the first that they begin."""

from collections.abc import Collection
from datetime import date

import sqlalchemy as sa

from mazerace.racing.run import Standing
from mazerace_server.records.schema import daily_attempts, daily_starts


def claim_attempt(connection: sa.Connection, race_id: str, day: date, player: str) -> bool:
    """Whether this race is the player's first on that day's maze, as it is if there was none."""
    theirs = (daily_starts.c.player_id == player) & (daily_starts.c.day == day)
    first = connection.scalar(sa.select(daily_starts.c.race_id).where(theirs))
    if first is None:
        row = {"player_id": player, "day": day, "race_id": race_id}
        connection.execute(sa.insert(daily_starts), row)
    return first in (None, race_id)


def give_back_attempts(connection: sa.Connection, race_id: str, keeping: Collection[str]) -> None:
    """For those who began the race, but were put out of it."""
    in_race = daily_starts.c.race_id == race_id
    connection.execute(
        sa.delete(daily_starts).where(in_race, daily_starts.c.player_id.not_in(keeping))
    )


def enter_on_board(
    connection: sa.Connection, race_id: str, day: date, player: str, standing: Standing
) -> int | None:
    """The place on the day's board. A first attempt counts even if it wasn't finished."""
    row = {"day": day, "player_id": player, "race_id": race_id, "seat": standing.id}
    connection.execute(sa.insert(daily_attempts), {**row, "time_ms": standing.time_ms})
    if standing.time_ms is None:
        return None
    faster = (daily_attempts.c.day == day) & (daily_attempts.c.time_ms < standing.time_ms)
    return 1 + connection.execute(sa.select(sa.func.count()).where(faster)).scalar_one()
