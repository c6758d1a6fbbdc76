"""Where a race was lost: a finish time is par + wrong turns + standing still + hints."""

from dataclasses import dataclass

from mazerace.maze import Position
from mazerace.racing.course import Course
from mazerace.racing.rules import HINT_PENALTY_MS, time_at_pace_ms
from mazerace.racing.run import Run, path_of


@dataclass(frozen=True)
class WrongTurn:
    at: Position
    """The first tile that led away from the goal."""
    steps: int
    cost_ms: int


@dataclass(frozen=True)
class Review:
    trail: list[Position]
    par_ms: int
    wrong_turns: list[WrongTurn]
    hints_ms: int
    still_ms: int | None
    """None for a racer who didn't finish."""

    @property
    def wrong_turns_ms(self) -> int:
        return sum(turn.cost_ms for turn in self.wrong_turns)


def review(course: Course, pace: float, run: Run, time_ms: int | None) -> Review:
    trail = path_of(run.route, course.maze, course.maze.start)
    turns, steps = [], course.shortest
    for at, lost in _detours(course, trail):
        # The difference of two running totals, so that rounding can't spoil the sum.
        cost_ms = time_at_pace_ms(steps + lost, pace) - time_at_pace_ms(steps, pace)
        turns.append(WrongTurn(at, lost, cost_ms))
        steps += lost
    hints_ms = len(run.hints_at_ms) * HINT_PENALTY_MS
    still_ms = None if time_ms is None else time_ms - hints_ms - time_at_pace_ms(steps, pace)
    return Review(trail, time_at_pace_ms(course.shortest, pace), turns, hints_ms, still_ms)


def _detours(course: Course, trail: list[Position]) -> list[tuple[Position, int]]:
    """Each departure from the nearest that the racer had been, with the steps it cost.

    Only distance to the goal matters, so every shortest route is as good as another.
    A step away from the goal costs two: itself, and the one that makes up for it.
    """
    detours: list[tuple[Position, int]] = []
    nearest = before = course.shortest
    for position in trail[1:]:
        left = course.steps_left(position)
        if left > before:
            at, lost = (position, 0) if before == nearest else detours.pop()
            detours.append((at, lost + 2))
        nearest, before = min(nearest, left), left
    return detours
