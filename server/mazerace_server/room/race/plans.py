"""The steps that racers have sent in dashes, and that the race hasn't been given yet."""

import math
from collections import deque
from collections.abc import Iterable

from mazerace.grid import LETTERS, Direction
from mazerace.movement.rule import State
from mazerace.racing.race import Race
from mazerace.wire.to_client import Tick

PlannedStep = tuple[int, Direction, State]
"""Its number, its way, and the state after it."""

# A turn-back that the network has delayed by less than this still replaces the end of its dash.
_GRACE_MS = 250


class Plan:
    __slots__ = ("due_ms", "steps", "times_ms")

    def __init__(self, steps: deque[PlannedStep], after_ms: int, race: Race) -> None:
        """The steps follow at pace, the first of them one step's time after `after_ms`."""
        self.steps = steps
        self.times_ms = deque([after_ms + it for it in race.pace_times_ms[1 : len(steps) + 1]])
        finishes = race.course.movement.is_finished(steps[-1][2])
        self.due_ms = self.times_ms[-1] + (0 if finishes else _GRACE_MS)
        """When to give the race whatever is left, if the racer has sent nothing more."""

    def steps_by(self, now_ms: int) -> int:
        return sum(at_ms <= now_ms for at_ms in self.times_ms)

    def route(self, first: int = 0) -> str:
        return "".join([LETTERS[way] for _, way, _ in self.steps])[first:]


class Plans:
    def __init__(self, race: Race) -> None:
        self.seqs = dict.fromkeys(race.racers, 0)
        """By racer, the number of their last step that has been taken or refused."""
        self.by_racer: dict[int, Plan] = {}
        self._race = race

    @property
    def due_ms(self) -> float:
        return min([plan.due_ms for plan in self.by_racer.values()], default=math.inf)

    def ahead(self, ids: Iterable[int]) -> tuple[tuple[int, str], ...]:
        plans = self.by_racer
        return tuple([(who, plans[who].route()) for who in ids if who in plans])

    def state_at(self, who: int, now_ms: int) -> State:
        """Where the racer is by now, unless they have turned back and we haven't heard yet."""
        plan = self.by_racer.get(who)
        taken = plan.steps_by(now_ms) if plan else 0
        return plan.steps[taken - 1][2] if plan and taken else self._race.racers[who].state

    def brought_forward(self, tick: Tick, now_ms: int) -> Tick:
        """For somebody who has just arrived: with each dashing racer where they are by now."""
        entries, ahead = [], []
        for who, row, col, seq in tick.racers:
            if plan := self.by_racer.get(who):
                if taken := plan.steps_by(now_ms):
                    seq, _, ((row, col), _, _) = plan.steps[taken - 1]
                ahead.append((who, plan.route(taken)))
            entries.append((who, row, col, seq))
        return Tick(entries, tick.hidden, tick.left, tick.steps, tuple(it for it in ahead if it[1]))
