"""Doors and keys. The question is which keys are needed, and in what order."""

import contextlib

from mazerace.generators.placing.sites import (
    NoSpace,
    Picker,
    corridor_tiles,
    dead_ends,
    free_among,
    landmarks,
    tries_for,
)
from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.movement.steps_left import StepsLeft
from mazerace.pieces import Door
from mazerace.solver import distances

_TRIES = 6
_LEAST_DETOUR = 12
"""Steps. A key that is nearly on the way asks for no plan."""


def with_doors(maze: Maze, count: int, picker: Picker) -> Maze:
    open_path = StepsLeft.of(maze).path()
    best: tuple[tuple[int, ...], Maze] | None = None
    for _ in range(tries_for(maze, _TRIES)):
        with contextlib.suppress(NoSpace):
            tried, path = _placed(maze, count, open_path, picker)
            merit = _merit(tried, path, len(open_path))
            if best is None or merit > best[0]:
                best = merit, tried
            if all(merit):
                break
    if best is None:
        raise NoSpace
    return best[1]


def _placed(
    maze: Maze, count: int, path: list[Position], picker: Picker
) -> tuple[Maze, list[Position]]:
    """All but the last door block the best route, and the last only looks as if it might."""
    corridors, doors = corridor_tiles(maze), []
    for _ in range(max(1, count - 1)):
        maze, path = _with_needed_door(maze, path, corridors, picker)
    if count > 1:
        near = {(r + dr, c + dc) for r, c in path for dr in range(-2, 3) for dc in range(-2, 3)}
        door = picker.one(free_among(maze, sorted(corridors & near - set(path))))
        keys = [it for it in dead_ends(maze) if it not in path and it != door]
        # Near the start, where it is the first key that a racer notices.
        from_start = distances(maze, maze.start)
        key = min((picker.one(keys) for _ in range(3)), key=lambda it: from_start[it] % 10_000)
        doors.append(Door(door, key))
    # The order gives the shapes, and the spare key must not always be the square one.
    doors = picker.shuffled([*maze.doors, *doors])
    maze = Maze.of(
        maze.walls, maze.start, maze.goal, maze.pieces.without(*(it.key for it in doors))
    )
    maze = maze.with_pieces(doors=doors)
    # Without ice, a door that is off the best route can't change it.
    return maze, _path_without_trap(maze) if maze.ice else path


def _with_needed_door(
    maze: Maze, path: list[Position], corridors: set[Position], picker: Picker
) -> tuple[Maze, list[Position]]:
    """A door on the best route, where going round it is longest, and a key on this side of it."""
    on_route = free_among(maze, (tile for tile in path[len(path) // 5 :] if tile in corridors))
    few = [picker.one(on_route) for _ in range(1 if maze.pieces.portals or maze.ice else 4)]
    door = max(few, key=lambda tile: _way_round(maze, tile, path))
    walls = maze.walls.copy()
    walls[door] = True
    came_from = path[path.index(door) - 1]
    reach = distances(Maze(walls, came_from, came_from), came_from)
    keys = [it for it in dead_ends(maze) if reach[it] > _LEAST_DETOUR // 2 and it not in path]
    maze = maze.with_pieces(doors=[Door(door, picker.far_from([door, *landmarks(maze)], keys))])
    return maze, _path_without_trap(maze)


def _way_round(maze: Maze, door: Position, path: list[Position]) -> int:
    walls, index = maze.walls.copy(), path.index(door)
    walls[door] = True
    before, after = path[index - 1], path[index + 1]
    return distances(Maze(walls, before, before), before).item(after) % walls.size


def _path_without_trap(maze: Maze) -> list[Position]:
    steps_left = StepsLeft.of(maze)
    if steps_left.obstacle() or steps_left.trap():
        raise NoSpace
    return steps_left.path()


def _merit(maze: Maze, path: list[Position], open_length: int) -> tuple[int, ...]:
    """Compared in order. With none of them false, the maze is good enough."""
    visited = set(path)
    used = sum(it.door in visited for it in maze.doors)
    is_key_spare = len(maze.doors) == 1 or any(it.key not in visited for it in maze.doors)
    matters = bool(used) and is_key_spare and len(path) > open_length
    return matters, len(path) >= open_length + _LEAST_DETOUR, used >= len(maze.doors) - 1
