"""The maze's settings and the rules for each day. A past day's must never change."""

from datetime import date

from mazerace.settings.flat import FlatSettings

GRADED_FROM = date(2026, 12, 28)
PIECES_FROM = date(2027, 1, 11)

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
_VARIED = _RULES.but(width=39, height=21, difficulty="medium", ends="anywhere")
_WEEK_WITH_PIECES = (
    _VARIED.but(width=31, height=17),
    _VARIED.but(loops=0.6, doors=3),
    _VARIED.but(width=21, height=15, ice=True),
    _VARIED.but(width=31, height=17, loops=0.6, fog=6),
    _VARIED.but(portals=4),
    _VARIED.but(width=51, height=31, loops=0.6, doors=2, gates=10),
    _VARIED.but(width=51, height=31, difficulty="hard"),
)


def daily_settings(day: date) -> FlatSettings:
    if day < GRADED_FROM:
        return _BEFORE_GRADING
    return (_WEEK_FROM_MONDAY if day < PIECES_FROM else _WEEK_WITH_PIECES)[day.weekday()]
