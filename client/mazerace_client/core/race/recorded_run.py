"""A recorded run laid on its maze, for replays and ghosts."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Self

from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.movement.rule import Movement, State
from mazerace.movement.steps_left import StepsLeft
from mazerace.racing.replay import Replay
from mazerace.racing.rules import HINT_PENALTY_MS
from mazerace.racing.run import Run, Standing
from mazerace_client.core.errors import UserError


class RecordedRun:
    def __init__(self, maze: Maze, run: Run, standing: Standing, rival: str | None = None) -> None:
        self.rival = rival
        """The racer's name, if the run is somebody's challenge."""
        self.maze = maze
        self.run = run
        self.standing = standing
        self.states = Movement(maze).states_along(run.route)
        self.path = [state.tile for state in self.states]
        # The round trip is taken off, as it was off the finish time.
        self._times_ms = [max(0, time_ms - run.lag_ms) for time_ms in run.times_ms()]

    @classmethod
    def all_in(cls, replay: Replay) -> list[Self]:
        """In order of place."""
        maze, ranked = replay.maze.to_maze(), sorted(replay.standings, key=lambda s: s.place)
        return [cls(maze, replay.run_of(standing.id), standing) for standing in ranked]

    @classmethod
    def of_seat(cls, replay: Replay, seat: int, rival: str | None = None) -> Self:
        """Raises UserError."""
        standing = next((it for it in replay.standings if it.id == seat), None)
        if standing is None:
            raise UserError("That racer is not in the race's replay.")
        return cls(replay.maze.to_maze(), replay.run_of(seat), standing, rival)

    @property
    def length_ms(self) -> int:
        return self._times_ms[-1] if self._times_ms else 0

    def steps_by(self, elapsed_ms: float) -> int:
        return bisect_right(self._times_ms, elapsed_ms)

    def position_at(self, elapsed_ms: float) -> Position:
        return self.path[self.steps_by(elapsed_ms)]

    def steps_left_at(self, elapsed_ms: float) -> int:
        return self._steps_left[self.steps_by(elapsed_ms)]

    def time_to_match(self, state: State) -> int | None:
        """When this run was first as near the finish, with the price of its hints until then."""
        left = self._steps_left_from.at(state)
        steps = bisect_left(self._nearest_yet, True, key=lambda it: it <= left)
        if steps == len(self.states):
            return None
        time_ms = self._times_ms[steps - 1] if steps else 0
        return time_ms + HINT_PENALTY_MS * bisect_right(self.run.hints_at_ms, time_ms)

    @cached_property
    def _steps_left_from(self) -> StepsLeft:
        return StepsLeft.of(self.maze)

    @cached_property
    def _steps_left(self) -> list[int]:
        return list(map(self._steps_left_from.at, self.states))

    @cached_property
    def _nearest_yet(self) -> list[int]:
        return list(accumulate(self._steps_left, min))

    def time_if_finished_by(self, elapsed_ms: float) -> int | None:
        return self.standing.time_ms if elapsed_ms >= self.length_ms else None
