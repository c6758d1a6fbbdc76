"""A race in progress, as one client knows it."""

from collections import defaultdict
from functools import cached_property

from mazerace.maze import Maze, Position
from mazerace.racing.rules import step
from mazerace.tour import Tour
from mazerace.wire.to_client import (
    Checkpoint,
    Finish,
    Hint,
    Rejected,
    Reveal,
    Start,
    Tick,
    ToClient,
)
from mazerace.wire.to_server import Move
from mazerace_client.core.race.known_maze import KnownMaze
from mazerace_client.core.race.rival import Rival
from mazerace_client.core.race.runner import Runner


class RaceState:
    def __init__(self, start: Start, you: int, now: float, *, one_step: bool) -> None:
        """Raises MazeError if the server's maze is no maze."""
        self.you = you
        self.maze = maze = KnownMaze.from_layout(start.maze)
        self.runner = (
            Runner(maze, start.pace, one_step=one_step, seq=start.seq)
            if you in start.racers
            else None
        )
        self.times_ms: dict[int, int] = {}
        self.taken: defaultdict[int, set[int]] = defaultdict(set)
        """Each racer's checkpoints by index, as far as we are told."""
        self.steps_taken: dict[int, int] = {}
        """For a watcher who is told only of progress."""
        self.trail: set[Position] = set()
        self.hinted: set[Position] = set()
        self.changed: set[Position] = set()
        """Tiles that look different since a screen last emptied this."""
        self.resume(start, now)

    def is_same(self, start: Start, you: int) -> bool:
        return start.race is not None and (start.race, you) == (self.start.race, self.you)

    def resume(self, start: Start, now: float) -> None:
        """After a drop, our own run goes on from where it was."""
        self.start = start
        self.hints_left = start.hints_left
        self.ends_at_ms = start.ends_at_ms
        self._began_at = now - start.elapsed_ms / 1000
        for index in start.taken:
            self._took(self.you, index)
        # In fog, someone who comes back is told afresh who is in sight.
        is_unknown = start.progress_only or (start.fog and start.elapsed_ms)
        in_sight = set() if is_unknown else set(start.racers) - {self.you}
        self.rivals = {who: Rival(self.maze, self.maze.start, start.pace) for who in in_sight}

    @property
    def running(self) -> bool:
        return self.runner is not None and self.you not in self.times_ms

    @property
    def is_at_goal_too_early(self) -> bool:
        runner = self.runner
        return runner is not None and runner.position == self.maze.goal and bool(runner.checkpoints)

    def elapsed_ms(self, now: float) -> int:
        return int((now - self._began_at) * 1000)

    def advance(self, now: float) -> list[Move]:
        if self.runner is None:
            return []
        position, moves = self.runner.position, self.runner.advance(now)
        for move in moves:
            self.trail.add(position)
            self.hinted.discard(position)
            self.changed.add(position)
            position = step(self.maze, position, move.dir)
        return moves

    def apply(self, message: ToClient, now: float) -> None:
        match message:
            case Tick():
                self._tick(message, now)
            case Rejected() if self.runner and message.at and self.maze.holds(message.at):
                self.runner.confirm(message.seq, message.at)
            case Reveal():
                for row, col, is_wall in message.tiles:
                    self.maze.learn((row, col), is_wall)
                self.changed.update(filter(self.maze.holds, (t[:2] for t in message.tiles)))
            case Hint():
                self.changed |= self.hinted
                self.hinted = set(filter(self.maze.holds, message.path))
                self.changed |= self.hinted
                self.hints_left = message.hints_left
                for tile in self.hinted:
                    self.maze.learn(tile, is_wall=False)
            case Checkpoint():
                self._took(message.id, message.index)
            case Finish():
                self.times_ms[message.id] = message.time_ms
                self.ends_at_ms = message.ends_at_ms

    def position_of(self, who: int) -> Position | None:
        if self.runner and who == self.you:
            return self.runner.position
        return self.rivals[who].reported if who in self.rivals else None

    def rank(self, who: int) -> tuple[int, int]:
        """A sort key for live standings."""
        if who in self.times_ms:
            return 0, self.times_ms[who]
        if self._tour is None:
            return 1, 0  # in fog, nobody knows
        at = self.position_of(who) or self.maze.start
        return 1, self._tour.steps_left(at, sum(1 << index for index in self.taken[who]))

    def _took(self, who: int, index: int) -> None:
        if index < len(self.maze.checkpoints):
            self.taken[who].add(index)
            if self.runner and who == self.you:
                self.runner.confirm_checkpoint(self.maze.checkpoints[index])

    @cached_property
    def _tour(self) -> Tour | None:
        layout = self.start.maze
        if layout.rows is None:
            return None
        return Tour(Maze.from_rows(layout.rows, layout.start, layout.goal, layout.checkpoints))

    def _tick(self, tick: Tick, now: float) -> None:
        self.steps_taken.update(tick.steps)
        for who in tick.hidden:
            self.rivals.pop(who, None)
        for who, row, col, seq in tick.racers:
            if not self.maze.holds(position := (row, col)) or who not in self.start.racers:
                continue
            if self.runner and who == self.you:
                self.runner.confirm(seq, position)
            elif who in self.rivals:
                self.rivals[who].report(position, now)
            else:
                self.rivals[who] = Rival(self.maze, position, self.start.pace)
