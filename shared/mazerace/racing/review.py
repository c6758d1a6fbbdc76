"""Where a race was lost: a finish time is par + wrong turns + standing still + hints."""

from itertools import pairwise

from msgspec import Struct

from mazerace.choices import choices_along
from mazerace.maze import Position
from mazerace.racing.course import Course
from mazerace.racing.rules import HINT_PENALTY_MS, time_at_pace_ms
from mazerace.racing.run import Run, path_of
from mazerace.tour import Tour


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
    trail = path_of(run.route, course.maze, course.maze.start)
    turns, steps = [], course.shortest
    for at, lost in _detours(trail, steps_left_along(course.tour, trail)):
        # The difference of two running totals, so that rounding can't spoil the sum.
        cost_ms = time_at_pace_ms(steps + lost, pace) - time_at_pace_ms(steps, pace)
        turns.append(WrongTurn(at, lost, cost_ms))
        steps += lost
    hints_ms = len(run.hints_at_ms) * HINT_PENALTY_MS
    still_ms = None if time_ms is None else time_ms - hints_ms - time_at_pace_ms(steps, pace)
    made = choices_along(course.maze, course.tour, trail)
    par_ms = time_at_pace_ms(course.shortest, pace)
    return Review(par_ms, turns, hints_ms, still_ms, len(made), sum(made))


def steps_left_along(tour: Tour, trail: list[Position]) -> list[int]:
    return list(map(tour.steps_left, trail, tour.taken_along(trail)))


def _detours(trail: list[Position], steps_left: list[int]) -> list[tuple[Position, int]]:
    """Each departure from the nearest that the racer had been, with the steps it cost.

    Only the steps left matter, so every shortest route is as good as another.
    A step away from the finish costs two: itself, and the one that makes up for it.
    """
    detours: list[tuple[Position, int]] = []
    nearest = steps_left[0]
    for position, (before, left) in zip(trail[1:], pairwise(steps_left), strict=True):
        if left > before:
            at, lost = (position, 0) if before == nearest else detours.pop()
            detours.append((at, lost + 2))
        nearest = min(nearest, left)
    return detours
