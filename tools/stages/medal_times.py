"""Medal times from a model of a player's pauses. No figure here was measured on people."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from mazerace.campaign.stages import MedalTimes
from tools.stages.presses import Cost, Press, PressGraph


class Player(NamedTuple):
    look_ms: int
    """Spent once, before the first press."""
    pause_ms: int
    """Spent at rest before every press."""
    allowance: float
    """How many times over the route may be run."""

    def cost_at(self, pace: float) -> Cost:
        return lambda press: self.pause_ms + press.steps * 1000 / pace

    def time_ms(self, route: Iterable[Press], pace: float) -> float:
        return self.look_ms + self.allowance * sum(map(self.cost_at(pace), route))


GOLD = Player(look_ms=200, pause_ms=350, allowance=1.04)
SILVER = Player(look_ms=2000, pause_ms=900, allowance=1.25)
BRONZE = Player(look_ms=15_000, pause_ms=1500, allowance=1)
_BRONZE_ATTEMPTS = 3
_LEAST_BRONZE_MS, _MOST_BRONZE_MS = 30_000, 600_000


def medal_times(graph: PressGraph, pace: float) -> MedalTimes:
    route = graph.best_route(GOLD.cost_at(pace))
    every_press = {
        (state.tile, press.way): press
        for state in sorted(graph.presses_at, key=lambda it: it.collected)
        for press in graph.presses_at[state]
    }
    wandering_ms = BRONZE.time_ms([*every_press.values(), *route * _BRONZE_ATTEMPTS], pace)
    return MedalTimes(
        bronze=min(max(_rounded_up(wandering_ms, 10_000), _LEAST_BRONZE_MS), _MOST_BRONZE_MS),
        silver=_rounded_up(SILVER.time_ms(route, pace), 500),
        gold=_rounded_up(GOLD.time_ms(route, pace), 100),
    )


def _rounded_up(time_ms: float, unit_ms: int) -> int:
    return math.ceil(round(time_ms) / unit_ms) * unit_ms
