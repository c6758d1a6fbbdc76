"""A recorded run laid on its maze, for replays and ghosts."""

from bisect import bisect_right
from functools import cached_property
from typing import Self

from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.movement.rule import Movement
from mazerace.movement.steps_left import StepsLeft
from mazerace.racing.replay import Replay
from mazerace.racing.run import Run, Standing


class RecordedRun:
    def __init__(self, maze: Maze, run: Run, standing: Standing) -> None:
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

    @property
    def length_ms(self) -> int:
        return self._times_ms[-1] if self._times_ms else 0

    def steps_by(self, elapsed_ms: float) -> int:
        return bisect_right(self._times_ms, elapsed_ms)

    def position_at(self, elapsed_ms: float) -> Position:
        return self.path[self.steps_by(elapsed_ms)]

    def steps_left_at(self, elapsed_ms: float) -> int:
        return self._steps_left[self.steps_by(elapsed_ms)]

    @cached_property
    def _steps_left(self) -> list[int]:
        return list(map(StepsLeft.of(self.maze).at, self.states))

    def time_if_finished_by(self, elapsed_ms: float) -> int | None:
        return self.standing.time_ms if elapsed_ms >= self.length_ms else None
