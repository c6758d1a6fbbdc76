"""Your own racer: stepping at pace, ahead of the server, and corrected by it."""

import math
from collections import deque

from mazerace.grid import Direction, Position
from mazerace.movement.rule import Movement, State
from mazerace.wire.to_server import Move
from mazerace_client.core.race.known_maze import KnownMaze
from mazerace_client.core.race.steering import Running, Stepping

# Seconds that may be made up after a late timer or a wait in fog. This much, plus the network's
# jitter, stays well within the second's worth of steps that the server lets a racer save up.
_CATCH_UP = 0.25
# Seconds of steps that may be unconfirmed. On a stalled link, more would arrive too fast.
_AHEAD = 0.7


class Runner:
    def __init__(self, maze: KnownMaze, pace: float, *, one_step: bool) -> None:
        self.movement = Movement(maze)
        self.states = [self.movement.start]
        """The start, then the state after each step. The last few are only predicted."""
        self.unconfirmed: deque[Move] = deque()
        self.corrections = 0
        self._maze = maze
        self._steering = Stepping(self.movement) if one_step else Running(self.movement, maze)
        self._interval = 1 / pace
        self._most_ahead = max(2, int(pace * _AHEAD))
        self._seq = 0
        self._due_at = -math.inf

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def position(self) -> Position:
        return self.state.tile

    @property
    def busy(self) -> bool:
        return self._steering.busy or self.state.heading is not None

    def press(self, direction: Direction, now: float, *, held: bool = False) -> None:
        """A `held` key neither queues up nor passes a junction."""
        if held and (self.busy or not self._moves_while_held()):
            return
        if not self.busy:
            self._due_at = max(self._due_at, now)
        self._steering.press(direction, self.state)

    def stop(self) -> None:
        self._steering.stop()

    def advance(self, now: float) -> list[Move]:
        """Take the steps that are due, and return them for sending."""
        moves = []
        while now >= self._due_at and len(self.unconfirmed) < self._most_ahead:
            if self.movement.is_finished(self.state):
                self._steering.stop()
            direction = self.state.heading or self._steering.next_step(self.state)
            if direction is None:
                break
            self._seq += 1
            self._predict(direction)
            self._due_at = max(self._due_at, now - _CATCH_UP) + self._interval
            moves.append(Move(self._seq, direction))
            self.unconfirmed.append(moves[-1])
        return moves

    def wait(self, now: float) -> float | None:
        """How long until `advance` has work, unless only a press or the server can give it any."""
        return self._due_at - now if self.busy and self._due_at > now else None

    def confirm(self, seq: int, position: Position) -> None:
        """The server has handled moves up to `seq`, which left us at `position`."""
        self._forget_moves_to(seq)
        handled = len(self.states) - len(self.unconfirmed)
        if self.states[handled - 1].tile != position:
            # The last of them was refused, and so didn't happen.
            confirmed = self.states[: max(1, handled - 1)]
            self._go_on_from([*confirmed[:-1], confirmed[-1]._replace(tile=position)])

    def resume(self, seq: int, route: str) -> None:
        """On joining or coming back: the server has handled moves up to `seq`, and has `route`."""
        self._forget_moves_to(seq)
        self._go_on_from(self.movement.states_along(route))

    def _forget_moves_to(self, seq: int) -> None:
        self._seq = max(self._seq, seq)
        while self.unconfirmed and self.unconfirmed[0].seq <= seq:
            self.unconfirmed.popleft()

    def _go_on_from(self, confirmed: list[State]) -> None:
        predicted, self.states = self.state, confirmed
        for move in self.unconfirmed:
            self._predict(move.dir)
        if self.state != predicted:
            self.corrections += 1
            self._steering.stop()

    def _predict(self, direction: Direction) -> None:
        self.states.append(self.movement.step(self.state, direction) or self.state)

    def _moves_while_held(self) -> bool:
        """In open ground every tile is a junction, so there a held key has to keep going."""
        if isinstance(self._steering, Stepping):
            return True
        if self.movement.ice:
            return False  # It would set off on another slide.
        row, col = self.position
        corners = ((row + down, col + across) for down in (-1, 1) for across in (-1, 1))
        return any(
            not any(map(self._maze.is_wall, (corner, (row, corner[1]), (corner[0], col))))
            and self._maze.is_known(corner)
            for corner in corners
        )
