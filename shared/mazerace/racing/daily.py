"""Which day it is for the daily maze, and the line that a player shares after it."""

from datetime import UTC, date, datetime
from typing import Protocol

from mazerace.racing.medals import medal
from mazerace.words import counted, seconds


def today() -> date:
    return datetime.now(UTC).date()


class Scored(Protocol):
    @property
    def time_ms(self) -> int | None: ...
    @property
    def score(self) -> int: ...
    @property
    def hints(self) -> int: ...


def share_line(day: date, run: Scored, choices: int, right: int, streak: int | None) -> str:
    """It gives no hint of the route. A `streak` of None marks the run as practice."""
    won = medal(run.score, run.hints, choices, right)
    parts = [seconds(run.time_ms), *([f"{won} medal"] if won else [])]
    parts += [f"{right}/{choices} choices"] if choices else []
    parts += [counted(run.hints, "hint")] if run.hints else []
    parts += [f"streak {streak}"] if streak else []
    return f"Maze Race {day}{' (practice)' if streak is None else ''}: {', '.join(parts)}"
