"""One-way gates. The question is which way round, and how far back it is from a wrong one."""

from itertools import pairwise

from mazerace.generators.placing.sites import (
    NoSpace,
    Picker,
    can_be_raced,
    corridor_tiles,
    free_among,
    landmarks,
)
from mazerace.grid import (
    DIRECTION_OF,
    Direction,
    Position,
    count_neighbours,
    neighbour,
    positions_of,
)
from mazerace.maze import Maze
from mazerace.movement.rule import Movement, State
from mazerace.movement.steps_left import StepsLeft
from mazerace.pieces import Gate

_TRIES_A_GATE = 8
_PLENTY_OF_SITES = 40


def with_gates(maze: Maze, count: int, picker: Picker) -> Maze:
    """Three in four turn the best route away, and the rest point along it or lie off it."""
    sites, steps = corridor_tiles(maze) - _dead_end_branches(maze), _best_steps(maze)
    any_way = {tile: picker.one(_ways_from(maze, tile)) for tile in sorted(sites)}
    for number in range(count):
        along = {tile: way for tile, way in steps.items() if tile in sites}
        against = {tile: way.opposite for tile, way in along.items()}
        elsewhere = {
            tile: way for tile, way in any_way.items() if tile in sites and tile not in steps
        }
        is_blocking = 4 * number < 3 * count
        kinds = [elsewhere, along] if number % 2 else [along, elsewhere]
        maze = _with_one_of(maze, [against, *kinds] if is_blocking else kinds, sites, picker)
        if maze.gates[-1].dir is against.get(maze.gates[-1].at):
            steps = _best_steps(maze)
    return maze


def _with_one_of(
    maze: Maze, kinds: list[dict[Position, Direction]], sites: set[Position], picker: Picker
) -> Maze:
    """From the first kind that has a gate which traps nobody. Uses up `sites`."""
    for way_at in kinds:
        for _ in range(_TRIES_A_GATE):
            if not (free := free_among(maze, (tile for tile in way_at if tile in sites))):
                break
            tile = picker.far_from(landmarks(maze), free)
            tried = maze.with_pieces(gates=[gate := Gate(tile, way_at[tile])])
            if can_be_raced(tried) if maze.ice else _has_way_back(tried, gate):
                # A second gate in the same corridor would ask nothing new, unless space is short.
                sites -= _corridor_of(maze, tile) if len(sites) > _PLENTY_OF_SITES else {tile}
                return tried
            sites -= _corridor_of(maze, tile)
    raise NoSpace


def _corridor_of(maze: Maze, tile: Position) -> set[Position]:
    """The tiles between the junctions on either side of this one."""
    corridor, front = {tile}, [tile]
    for here in front:  # It grows as it is read.
        for beside in (neighbour(here, way) for way in _ways_from(maze, here)):
            if beside not in corridor and len(_ways_from(maze, beside)) <= 2:
                corridor.add(beside)
                front.append(beside)
    return corridor


def _has_way_back(maze: Maze, gate: Gate) -> bool:
    """If so, and without any key, the gate cuts nobody off from anywhere."""
    movement, entrance = Movement(maze), neighbour(gate.at, gate.dir.opposite)
    front = [State(gate.at)]
    seen = {gate.at}
    for state in front:  # It grows as it is read.
        for after in movement.ways(state).values():
            if after.tile == entrance:
                return True
            if after.tile not in seen:
                seen.add(after.tile)
                front.append(State(after.tile))
    return False


def _dead_end_branches(maze: Maze) -> set[Position]:
    """Tiles that lie on no loop, and between none."""
    floor = ~maze.walls
    while (tips := floor & (count_neighbours(floor) <= 1)).any():
        floor &= ~tips
    return set(positions_of(~maze.walls & ~floor))


def _ways_from(maze: Maze, tile: Position) -> list[Direction]:
    return [way for way in Direction if not maze.is_wall(neighbour(tile, way))]


def _best_steps(maze: Maze) -> dict[Position, Direction]:
    """The tiles that the best route crosses in a straight line, and which way."""
    steps_left = StepsLeft.of(maze)
    path = steps_left.path()
    turns = zip(path[1:], pairwise(steps_left.movement.route_of(path)), strict=False)
    return {tile: DIRECTION_OF[onto] for tile, (onto, off) in turns if onto == off}
