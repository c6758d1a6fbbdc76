"""Cutting an entrance and an exit in a maze's outer wall."""

from typing import NamedTuple

from mazerace.grid import Direction, MazeError, Position, neighbour
from mazerace.maze import Maze
from mazerace.movement.steps_left import StepsLeft

_WIDE = 1.2
"""A squarer maze than this is printed upright, with room above and below it."""


class Opening(NamedTuple):
    outward: Direction
    tiles: list[Position]
    """The wall from beside an end to the edge of the grid: one tile, except round a shape."""


def openings_of(maze: Maze) -> tuple[Opening, Opening]:
    """For a maze with its ends in the corners. They face along its length, as a page has room."""
    floor = ~maze.walls
    is_wide = floor.any(axis=0).sum() > _WIDE * floor.any(axis=1).sum()
    onward = Direction.RIGHT if is_wide else Direction.DOWN
    return _opening(maze, maze.start, onward.opposite), _opening(maze, maze.goal, onward)


def with_openings(maze: Maze) -> Maze:
    """The start and the goal move out to the two gaps in the border, unless that makes a trap."""
    way_in, way_out = openings_of(maze)
    walls = maze.walls.copy()
    for tile in (*way_in.tiles, *way_out.tiles):
        walls[tile] = False
    opened = Maze.of(walls, way_in.tiles[-1], way_out.tiles[-1], maze.pieces)
    if maze.pieces.changes_steps and StepsLeft.of(opened).trap():
        # A racer could now cross the old goal, to a place that has no way back.
        return Maze.of(walls, opened.start, maze.goal, maze.pieces)
    return opened


def _opening(maze: Maze, end: Position, outward: Direction) -> Opening:
    tiles, tile = [], neighbour(end, outward)
    while 0 <= tile[0] < maze.height and 0 <= tile[1] < maze.width:
        tiles.append(tile)
        tile = neighbour(tile, outward)
    if not (tiles and all(map(maze.is_wall, tiles))):
        raise MazeError("An opening needs an end that lies beside the outer wall.")
    return Opening(outward, tiles)
