"""Scores and medals."""

import math

MEDALS = {"gold": 750, "silver": 600, "bronze": 450}
"""The least score that earns each."""


def score(time_ms: int, par_ms: int, steps: int, shortest: int) -> int:
    """1000 for the shortest path at full pace; less for every extra step or millisecond."""
    return math.floor(1000 * math.sqrt(par_ms * shortest / (time_ms * steps)))


def medal(points: int) -> str | None:
    return next((name for name, least in MEDALS.items() if points >= least), None)
