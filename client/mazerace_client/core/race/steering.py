"""From presses to steps. The browser's copy is held to the same cases: tests/cases/."""

from collections import deque

from mazerace.maze import Direction, Position, neighbour
from mazerace.racing.rules import step
from mazerace_client.core.race.known_maze import KnownMaze


class Running:
    """One press runs along the corridor, round its bends, to a junction or a dead end."""

    def __init__(self, maze: KnownMaze) -> None:
        self._maze = maze
        self._heading: Direction | None = None
        self._setting_off = False
        self._turn: Direction | None = None

    @property
    def busy(self) -> bool:
        return self._heading is not None

    def press(self, direction: Direction, position: Position) -> None:
        if self._heading is not None and direction is not self._heading.opposite:
            self._turn = direction
        elif step(self._maze, position, direction) != position:
            self._heading, self._setting_off, self._turn = direction, True, None

    def stop(self) -> None:
        self._heading, self._setting_off, self._turn = None, False, None

    def next_step(self, position: Position, *, is_stop: bool) -> Direction | None:
        """None while still `busy` means that the way on is hidden in fog for now.

        A stop, such as a checkpoint, is a junction even in a corridor: the way on may be back.
        """
        maze, heading = self._maze, self._heading
        if heading is None or self._setting_off:
            self._setting_off = False
            return heading
        onward = (way for way in Direction if way is not heading.opposite)
        ways = [way for way in onward if step(maze, position, way) != position]
        if len(ways) == 1 and not is_stop:
            self._heading = ways[0]
        elif not all(maze.is_known(neighbour(position, way)) for way in ways):
            return None
        else:
            self._heading, self._turn = self._turn if self._turn in ways else None, None
        return self._heading


class Stepping:
    """One press is one step. Presses wait their turn."""

    def __init__(self, maze: KnownMaze) -> None:
        self._maze = maze
        self._presses: deque[Direction] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._presses)

    def press(self, direction: Direction, position: Position) -> None:
        self._presses.append(direction)

    def stop(self) -> None:
        self._presses.clear()

    def next_step(self, position: Position, *, is_stop: bool) -> Direction | None:
        while self._presses:
            direction = self._presses.popleft()
            if step(self._maze, position, direction) != position:
                return direction
        return None
