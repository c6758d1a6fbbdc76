"""The maze's settings and the rules for each day. A past day's must never change."""

from datetime import date

from mazerace.settings.flat import FlatSettings

GRADED_FROM = date(2026, 12, 28)

_RULES = FlatSettings(pace=15, hints=3)
_BEFORE_GRADING = _RULES.but(width=39, height=21, algorithm="wilson", loops=0.1)
_WEEK_FROM_MONDAY = (
    _RULES.but(width=31, height=17, difficulty="medium"),
    _RULES.but(width=39, height=21, difficulty="medium"),
    _RULES.but(width=39, height=21, difficulty="hard", loops=0.2),
    _RULES.but(width=31, height=17, difficulty="medium", loops=0.6, fog=6),
    _RULES.but(width=39, height=21, difficulty="hard"),
    _RULES.but(width=61, height=41, difficulty="medium", loops=0.2),
    _RULES.but(width=51, height=31, difficulty="hard"),
)


def daily_settings(day: date) -> FlatSettings:
    return _BEFORE_GRADING if day < GRADED_FROM else _WEEK_FROM_MONDAY[day.weekday()]
