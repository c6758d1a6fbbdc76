"""Where a race was lost: a finish time is par + wrong turns + standing still + hints."""

from msgspec import Struct

from mazerace.choices import choices_along
from mazerace.grid import Position
from mazerace.racing.course import Course
from mazerace.racing.rules import HINT_PENALTY_MS, time_at_pace_ms
from mazerace.racing.run import Run


class WrongTurn(Struct, frozen=True):
    at: Position
    """The first tile that led away from the finish."""
    steps: int
    cost_ms: int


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


def review(course: Course, pace: float, run: Run, time_ms: int | None) -> Review:
    turns, steps = [], course.shortest
    for at, lost in _wrong_turns(course, run.route):
        # The difference of two running totals, so that rounding can't spoil the sum.
        cost_ms = time_at_pace_ms(steps + lost, pace) - time_at_pace_ms(steps, pace)
        turns.append(WrongTurn(at, lost, cost_ms))
        steps += lost
    hints_ms = len(run.hints_at_ms) * HINT_PENALTY_MS
    still_ms = None if time_ms is None else time_ms - hints_ms - time_at_pace_ms(steps, pace)
    made = choices_along(course.steps_left, run.route)
    par_ms = time_at_pace_ms(course.shortest, pace)
    return Review(par_ms, turns, hints_ms, still_ms, len(made), sum(made))


def _wrong_turns(course: Course, route: str) -> list[tuple[Position, int]]:
    """Each departure from the nearest that the racer had been, with the steps that it cost.

    A step costs itself, plus whatever it adds to the steps left. So every shortest route is free.
    """
    turns: list[tuple[Position, int]] = []
    nearest = before = course.shortest
    for state in course.movement.states_along(route)[1:]:
        left = course.steps_left.at(state)
        if cost := 1 + left - before:
            at, lost = (state.tile, 0) if before == nearest else turns.pop()
            turns.append((at, lost + cost))
        nearest, before = min(nearest, left), left
    return turns
