"""A maze as JSON: in files, in the HTTP API and in replays."""

from typing import Annotated, Self

from msgspec import Meta

from mazerace.grid import MazeError, Position
from mazerace.maze import Maze, walls_of
from mazerace.pieces import Pieces

MAX_ROOM_SIDE = 201

_Row = Annotated[str, Meta(min_length=1, max_length=MAX_ROOM_SIDE)]


class MazeObject(Pieces, frozen=True):
    rows: list[str]
    start: Position
    goal: Position

    @classmethod
    def of(cls, maze: Maze) -> Self:
        return cls(maze.rows(), maze.start, maze.goal, **maze.pieces.piece_fields())

    def to_maze(self) -> Maze:
        return Maze.of(walls_of(self.rows), self.start, self.goal, self)


class MazeData(MazeObject, frozen=True):
    """One that is small enough to race."""

    rows: Annotated[list[_Row], Meta(min_length=1, max_length=MAX_ROOM_SIDE)]

    @classmethod
    def of(cls, maze: Maze) -> Self:
        if max(maze.width, maze.height) > MAX_ROOM_SIDE:
            raise MazeError(
                f"A maze of {maze.width}×{maze.height} tiles is too large to race: "
                f"the limit is {MAX_ROOM_SIDE}×{MAX_ROOM_SIDE}."
            )
        return super().of(maze)
