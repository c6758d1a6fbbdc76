"""From presses to steps. The browser's copy is held to the same cases: tests/cases/."""

from collections import deque

from mazerace.grid import Direction
from mazerace.movement.rule import Movement, State
from mazerace_client.core.race.known_maze import KnownMaze


class Running:
    """One press runs along the corridor, round its bends, to the next decision."""

    def __init__(self, movement: Movement, maze: KnownMaze) -> None:
        self._movement = movement
        self._maze = maze
        self._heading: Direction | None = None
        self._turn: Direction | None = None
        """A press made while running, kept for the next decision."""
        self._before: State | None = None
        """The state before the run's latest step. None until it has taken one."""
        self._aim: Direction | None = None
        """The way that was pressed, until the run takes a bend."""

    @property
    def busy(self) -> bool:
        return self._heading is not None

    def press(self, direction: Direction, state: State) -> None:
        if state.heading:  # A slide can't be turned back, so any press waits for its end.
            self._heading, self._turn, self._before = state.heading, direction, state
        elif self._heading is not None and direction is not self._heading.opposite:
            self._turn = direction
        elif self._movement.step(state, direction):
            self._heading = self._aim = direction
            self._turn = self._before = None

    def stop(self) -> None:
        self._heading = self._turn = self._before = None

    def next_step(self, state: State) -> Direction | None:
        """None while still `busy` means that the way on is hidden in fog for now."""
        if self._heading and self._before:
            ways = self._movement.ways(state)
            onward = [way for way in ways if way is not self._heading.opposite]
            is_corridor = len(onward) == 1 and not self._movement.is_stop(self._before, state)
            if is_corridor and onward[0] is not self._aim:
                self._aim = None
            if is_corridor and (self._aim or not self._movement.needs_aim(ways[onward[0]])):
                (self._heading,) = onward
            elif all(self._maze.is_known(ways[way].tile) for way in onward):
                self._heading = self._aim = self._turn if self._turn in ways else None
                self._turn = None
            else:
                return None
        self._before = state
        return self._heading


class Stepping:
    """One press is one step. Presses wait their turn."""

    def __init__(self, movement: Movement) -> None:
        self._movement = movement
        self._presses: deque[Direction] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._presses)

    def press(self, direction: Direction, state: State) -> None:
        self._presses.append(direction)

    def stop(self) -> None:
        self._presses.clear()

    def next_step(self, state: State) -> Direction | None:
        while self._presses:
            direction = self._presses.popleft()
            if self._movement.step(state, direction):
                return direction
        return None
