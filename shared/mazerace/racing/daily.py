"""The daily maze, which is the same for everybody. A past day's must never change."""

from datetime import UTC, date, datetime
from typing import Protocol

from mazerace.racing.course import Course, seed_from
from mazerace.racing.medals import medal
from mazerace.racing.settings import Settings
from mazerace.words import counted, seconds

GRADED_FROM = date(2026, 12, 28)

_RULES = Settings(pace=15, hints=3, daily=True)
_BEFORE_GRADING = _RULES.but(width=39, height=21, algorithm="wilson", loops=0.1)
# From Monday. None has checkpoints, which a client of the first release couldn't race.
_WEEK = (
    _RULES.but(width=31, height=17, difficulty="medium"),
    _RULES.but(width=39, height=21, difficulty="medium"),
    _RULES.but(width=39, height=21, difficulty="hard", loops=0.2),
    _RULES.but(width=31, height=17, difficulty="medium", loops=0.6, fog=6),
    _RULES.but(width=39, height=21, difficulty="hard"),
    _RULES.but(width=61, height=41, difficulty="medium", loops=0.2),
    _RULES.but(width=51, height=31, difficulty="hard"),
)


def today() -> date:
    return datetime.now(UTC).date()


def daily_settings(day: date) -> Settings:
    return _BEFORE_GRADING if day < GRADED_FROM else _WEEK[day.weekday()]


def daily_course(day: date) -> Course:
    seed = seed_from(f"mazerace daily {day.isoformat()}")
    return Course.on(daily_settings(day).recipe(seed).make(), day)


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
