"""Which day it is for the daily maze, and the line that a player shares after it."""

from datetime import UTC, date, datetime

from mazerace.racing.medals import Medal, Scored
from mazerace.words import counted, seconds


def today() -> date:
    return datetime.now(UTC).date()


def share_line(
    day: date, run: Scored, won: Medal | None, choices: int, right: int, streak: int | None
) -> str:
    """A result that gives no route away. A `streak` of None marks the run as practice."""
    parts = [seconds(run.time_ms)]
    if won:
        parts.append(f"{won} medal")
    if choices:
        parts.append(f"{right}/{choices} choices")
    if run.hints:
        parts.append(counted(run.hints, "hint"))
    if streak:
        parts.append(f"streak {streak}")
    return f"Maze Race {day}{' (practice)' if streak is None else ''}: {', '.join(parts)}"
