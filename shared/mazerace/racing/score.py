"""A run's score."""

import math


def score(time_ms: int, par_ms: int, steps: int, shortest: int) -> int:
    """1000 for the shortest path at full pace; less for every extra step or millisecond."""
    return math.floor(1000 * math.sqrt(par_ms * shortest / (time_ms * steps)))
