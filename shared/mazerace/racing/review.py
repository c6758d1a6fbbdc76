"""Where a race was lost: a finish time is par + wrong turns + standing still + hints."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from mazerace.choices import Choices
from mazerace.grid import Position
from mazerace.movement.rule import State
from mazerace.racing.course import Course
from mazerace.racing.plan_faults import PlanFaults
from mazerace.racing.rules import HINT_PENALTY_MS, time_at_pace_ms
from mazerace.racing.run import Run


class WrongTurn(Struct, frozen=True):
    at: Position
    """The first tile that led away from the finish."""
    steps: int
    cost_ms: int
    plan: Annotated[str, Meta(max_length=80, pattern=r"^[\w ,']*\Z")] = ""
    """If a piece was the cause: words that can go before "cost 14 steps"."""


class Review(Struct, frozen=True):
    par_ms: int
    wrong_turns: list[WrongTurn]
    hints_ms: int
    still_ms: int | None
    """None for a racer who didn't finish."""
    choices: int
    """How many the racer came to."""
    right_choices: int
    """How many of those they got right the first time."""

    @property
    def wrong_turns_ms(self) -> int:
        return sum(turn.cost_ms for turn in self.wrong_turns)


@dataclass
class _Stretch:
    """Part of a route, by the indexes of its states."""

    first: int
    last: int
    lost: int


def review(
    course: Course, pace: float, run: Run, time_ms: int | None, choices: Choices | None = None
) -> Review:
    """Reviews of one race are quicker if they share their `choices`."""
    states = course.movement.states_along(run.route)
    lefts = list(map(course.steps_left.at, states))
    turns, steps = [], course.shortest
    for at, lost, plan in _wrong_turns(course, states, lefts):
        # The difference of two running totals, so that rounding can't spoil the sum.
        cost_ms = time_at_pace_ms(steps + lost, pace) - time_at_pace_ms(steps, pace)
        turns.append(WrongTurn(at, lost, cost_ms, plan))
        steps += lost
    hints_ms = len(run.hints_at_ms) * HINT_PENALTY_MS
    still_ms = None if time_ms is None else time_ms - hints_ms - time_at_pace_ms(steps, pace)
    made = (choices or Choices(course.steps_left)).along(states, lefts)
    par_ms = time_at_pace_ms(course.shortest, pace)
    return Review(par_ms, turns, hints_ms, still_ms, len(made), sum(made))


def _wrong_turns(
    course: Course, states: list[State], lefts: list[int]
) -> list[tuple[Position, int, str]]:
    """Each departure from the nearest that the racer had been, with the steps that it cost.

    A step costs itself, plus whatever it adds to the steps left. So every shortest route is free.
    The same wrong turn taken again adds to the first, since both have one mark on the maze.
    """
    turns: list[_Stretch] = []
    nearest = before = course.shortest
    for index, left in enumerate(lefts[1:], start=1):
        cost = 1 + left - before
        if cost and before == nearest:
            turns.append(_Stretch(index, index, 0))
        if cost or before > nearest:
            turns[-1].last = index
            turns[-1].lost += cost
        nearest, before = min(nearest, left), left
    if before > nearest:  # The run ended out there, so the way back was never walked.
        turns[-1].lost = min(turns[-1].lost, len(states) - turns[-1].first)
    faults = PlanFaults(course) if turns and course.maze.pieces.changes_steps else None
    by_tile: dict[Position, tuple[int, str]] = {}
    for turn in turns:
        lost, plan = by_tile.get(tile := states[turn.first].tile, (0, ""))
        if faults and not plan:
            plan = faults.name_of(states[turn.first - 1 : turn.last + 1])
        by_tile[tile] = lost + turn.lost, plan
    return [(tile, lost, plan) for tile, (lost, plan) in by_tile.items()]
