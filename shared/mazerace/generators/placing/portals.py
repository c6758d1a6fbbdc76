"""Portals. The question is where each one comes out, since the maze is cut into sealed parts."""

import contextlib

import numpy as np

from mazerace.generators.placing.sites import (
    NoSpace,
    Picker,
    dead_ends,
    landmarks,
    path_without_trap,
    tries_for,
)
from mazerace.grid import Position, neighbours, positions_of
from mazerace.maze import Maze

_TRIES = 8

# For each number of pairs, ways to join the parts. Part 0 has the start, and part 1 the goal.
# The best route needs two pairs or three. Four pairs always give two routes to compare.
_LINKS = {
    1: [[(0, 1)]],
    2: [[(0, 2), (2, 1)]],
    3: [[(0, 2), (2, 1), (0, 3)], [(0, 2), (2, 1), (2, 3)]],
    4: [
        [(0, 2), (2, 1), (0, 3), (3, 1)],
        [(0, 2), (2, 1), (0, 3), (3, 2)],
        [(0, 2), (2, 1), (2, 3), (3, 1)],
        [(0, 2), (0, 2), (2, 1), (2, 1)],
        [(0, 2), (0, 2), (2, 1), (1, 3)],
        [(0, 2), (2, 1), (2, 1), (0, 3)],
    ],
}


def with_portals(maze: Maze, count: int, picker: Picker) -> Maze:
    fallback = None
    for _ in range(tries_for(maze, _TRIES)):
        with contextlib.suppress(NoSpace):
            tried = (
                _on_ice(maze, count, picker) if maze.ice else _between_parts(maze, count, picker)
            )
            visited = set(path_without_trap(tried))
            taken = sum(not visited.isdisjoint(pair) for pair in tried.portals)
            if min(2, count) <= taken and (taken < count or count <= 2):
                return tried
            fallback = tried
    if fallback is None:
        raise NoSpace
    return fallback


def _on_ice(maze: Maze, count: int, picker: Picker) -> Maze:
    for _ in range(count):
        first = picker.far_from(landmarks(maze), dead_ends(maze))
        second = picker.far_from([first], [it for it in dead_ends(maze) if it != first])
        maze = maze.with_pieces(portals=[(first, second)])
    return maze


def _between_parts(maze: Maze, count: int, picker: Picker) -> Maze:
    links = picker.one(_LINKS[count])
    seeds, cells = [maze.start, maze.goal], positions_of(~maze.walls[1::2, 1::2])
    cells = [(2 * row + 1, 2 * col + 1) for row, col in cells]
    while len(seeds) <= max(map(max, links)):
        seeds.append(picker.far_from(seeds, [it for it in cells if it not in seeds]))
    maze, part_of = _cut(maze, seeds)
    # A portal lies in a dead end, where it blocks no corridor.
    sites, used, pairs = dead_ends(maze), list(seeds[:2]), []
    for link in links:
        for part in link:
            free = [it for it in sites if part_of.get(it) == part and it not in used]
            used.append(picker.far_from([it for it in used if part_of[it] == part] or seeds, free))
        pairs.append((used[-2], used[-1]))
    return maze.with_pieces(portals=picker.shuffled(pairs))


def _cut(maze: Maze, seeds: list[Position]) -> tuple[Maze, dict[Position, int]]:
    """Give each tile to the seed that is nearest along the corridors, and wall the parts off."""
    part_of = {seed: part for part, seed in enumerate(seeds)}
    front, walls = list(seeds), np.array(maze.walls)
    for tile in front:  # It grows as it is read.
        for beside in neighbours(tile):
            if maze.is_wall(beside):
                continue
            if beside not in part_of:
                part_of[beside] = part_of[tile]
                front.append(beside)
            elif part_of[beside] != part_of[tile]:
                # Of two tiles side by side, close the one that lies between cells.
                walls[max(tile, beside, key=lambda it: (it[0] + it[1]) % 2)] = True
    if walls[maze.start] or walls[maze.goal]:
        raise NoSpace
    return Maze(walls, maze.start, maze.goal), part_of
