"""How far a racer is from finishing, and a shortest way to do it.

There is one wave from the goal and one from each checkpoint. A table over the sets of checkpoints
still to be touched (Held and Karp's) then makes every question a look-up.
"""

from collections.abc import Iterator

from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.movement.rule import Movement, State
from mazerace.solver import Distances, distances, downhill


class StepsLeft:
    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.movement = Movement(maze)
        self._to_goal = distances(maze, maze.goal)
        self._waves = [distances(maze, checkpoint) for checkpoint in maze.checkpoints]
        self._from_checkpoint: dict[tuple[int, int], int] = {}
        """The steps left, by the checkpoint's index and what has been collected by then."""
        for collected in reversed(range(self.movement.needed + 1)):
            for index, checkpoint in enumerate(maze.checkpoints):
                self._from_checkpoint[index, collected] = self.at(State(checkpoint, collected))

    def obstacle(self) -> str | None:
        """Why the maze can't be finished, as the end of a sentence. If so, ask nothing else."""
        if self._to_goal[self.maze.start] < 0:
            return "there is no path from start to goal"
        for (row, col), wave in zip(self.maze.checkpoints, self._waves, strict=True):
            if wave[self.maze.start] < 0:
                return f"there is no path to the checkpoint at {row},{col}"
        return None

    def at(self, state: State) -> int:
        return self._next_leg(state.tile, state.collected)[0]

    def ahead(self, state: State) -> Iterator[Position]:
        """The tiles after this state's on a shortest way to finish."""
        tile, collected = state
        while collected != self.movement.needed:
            for onward in downhill(self._next_leg(tile, collected)[1], tile):
                tile, collected = onward, collected | self.movement.bit_at.get(onward, 0)
                yield tile
        yield from downhill(self._to_goal, tile)

    def path(self) -> list[Position]:
        return [self.maze.start, *self.ahead(self.movement.start)]

    def route(self) -> str:
        return self.movement.route_of(self.path())

    def _next_leg(self, tile: Position, collected: int) -> tuple[int, Distances]:
        """The steps left in all, and the wave to go down first."""
        if collected == self.movement.needed:
            return self._to_goal.item(tile), self._to_goal
        steps, index = min(
            (wave.item(tile) + self._from_checkpoint[index, collected | 1 << index], index)
            for index, wave in enumerate(self._waves)
            if not collected >> index & 1
        )
        return steps, self._waves[index]


def shortest_path(maze: Maze) -> list[Position] | None:
    """The positions of a shortest way to finish, both ends included; or None."""
    steps_left = StepsLeft(maze)
    return None if steps_left.obstacle() else steps_left.path()


def shortest_route(maze: Maze) -> str | None:
    """The same way as steps, in the letters U, D, L and R; or None."""
    steps_left = StepsLeft(maze)
    return None if steps_left.obstacle() else steps_left.route()
