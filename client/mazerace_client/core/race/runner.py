"""Your own racer: stepping at pace, ahead of the server, and corrected by it."""

import math
from collections import deque

from mazerace.maze import Direction, Position
from mazerace.racing.rules import step
from mazerace.wire.to_server import Move
from mazerace_client.core.race.known_maze import KnownMaze
from mazerace_client.core.race.steering import Running, Stepping

# Time lost to a late timer, or waiting in fog, is made up. This much, plus the network's
# jitter, stays well within the second's worth of steps that the server's budget saves.
_CATCH_UP = 0.25
# On a stalled link, stop before the steps that pile up would overdraw that budget.
_AHEAD = 0.7


class Runner:
    def __init__(self, maze: KnownMaze, pace: float, *, one_step: bool, seq: int = 0) -> None:
        self.position = maze.start
        self.checkpoints = set(maze.checkpoints)
        """Those still to be touched."""
        self.corrections = 0
        self._unconfirmed_checkpoints = set(maze.checkpoints)
        self._is_at_stop = False
        self._maze = maze
        self._steering = Stepping(maze) if one_step else Running(maze)
        self._interval = 1 / pace
        self._most_ahead = max(2, int(pace * _AHEAD))
        self._seq = seq
        self.unconfirmed: deque[Move] = deque()
        self._due_at = -math.inf

    @property
    def busy(self) -> bool:
        return self._steering.busy

    def press(self, direction: Direction, now: float, *, held: bool = False) -> None:
        """A `held` key neither queues up nor passes a junction."""
        if held and (self.busy or not self._moves_while_held()):
            return
        if not self.busy:
            self._due_at = max(self._due_at, now)
        self._steering.press(direction, self.position)

    def advance(self, now: float) -> list[Move]:
        """Take the steps that are due, and return them for sending."""
        moves = []
        while now >= self._due_at and len(self.unconfirmed) < self._most_ahead:
            if self.position == self._maze.goal and not self.checkpoints:
                self._steering.stop()
            direction = self._steering.next_step(self.position, is_stop=self._is_at_stop)
            if direction is None:
                break
            self._seq += 1
            self.position = step(self._maze, self.position, direction)
            self._is_at_stop = self.position in (self._maze.goal, *self.checkpoints)
            self.checkpoints.discard(self.position)
            self._due_at = max(self._due_at, now - _CATCH_UP) + self._interval
            moves.append(Move(self._seq, direction))
            self.unconfirmed.append(moves[-1])
        return moves

    def wait(self, now: float) -> float | None:
        """How long until `advance` has work, unless only a press or the server can give it any."""
        return self._due_at - now if self.busy and self._due_at > now else None

    def confirm(self, seq: int, position: Position) -> None:
        """The server has handled moves up to `seq`, which left us at `position`."""
        while self.unconfirmed and self.unconfirmed[0].seq <= seq:
            self.unconfirmed.popleft()
        self._seq = max(self._seq, seq)
        self.checkpoints = set(self._unconfirmed_checkpoints)
        for move in self.unconfirmed:
            position = step(self._maze, position, move.dir)
            self.checkpoints.discard(position)
        if position != self.position:
            self.corrections += 1
            self._steering.stop()
        self.position = position

    def confirm_checkpoint(self, checkpoint: Position) -> None:
        self._unconfirmed_checkpoints.discard(checkpoint)
        self.checkpoints.discard(checkpoint)

    def _moves_while_held(self) -> bool:
        """In open ground every tile is a junction, so there a held key has to keep going."""
        if isinstance(self._steering, Stepping):
            return True
        row, col = self.position
        corners = ((row + down, col + across) for down in (-1, 1) for across in (-1, 1))
        return any(
            not any(map(self._maze.is_wall, (corner, (row, corner[1]), (corner[0], col))))
            and self._maze.is_known(corner)
            for corner in corners
        )
