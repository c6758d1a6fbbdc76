"""A rink of ice with rocks on it. The question is where a racer can stop."""

import contextlib

import numpy as np

from mazerace.generators.placing.sites import NoSpace, Picker, tries_for
from mazerace.grid import Position, apart, count_neighbours, positions_of
from mazerace.maze import Maze
from mazerace.movement.rule import Movement
from mazerace.movement.state_graph import StateGraph

_TRIES = 40
_ROCKS_ONE_IN = 7
_LEAST_PRESSES, _MOST_PRESSES = 10, 14
"""More than that is no longer a race, but a puzzle to sit over."""
_MOST_REPAIRS = 12


def with_ice(ground: Maze, picker: Picker, *, may_move_goal: bool) -> Maze:
    """`ground` gives the floor to cover. The best rink is the one that takes the most presses."""
    fallback: tuple[int, Maze] | None = None
    for _ in range(2 * tries_for(ground, _TRIES)):
        with contextlib.suppress(NoSpace):
            rink = _rink(ground, picker)
            presses = _presses_to_touch(rink)
            goal = _far_goal(rink, presses, picker) if may_move_goal else rink.goal
            if goal not in presses or (fallback and presses[goal] <= fallback[0]):
                continue
            ice = rink.pieces.without(goal).ice
            rink = _without_traps(Maze(rink.walls, rink.start, goal, ice=ice), picker)
            count = _presses_to_touch(rink)[goal]
            if count >= _LEAST_PRESSES:
                return rink
            fallback = max(fallback or (0, rink), (count, rink), key=lambda it: it[0])
    if fallback is None:
        raise NoSpace
    return fallback[1]


def _rink(ground: Maze, picker: Picker) -> Maze:
    walls, ends = np.array(ground.walls), (ground.start, ground.goal)
    floor = [tile for tile in positions_of(~walls) if tile not in ends]
    for rock in picker.shuffled(floor)[: len(floor) // _ROCKS_ONE_IN]:
        walls[rock] = True
    return Maze(walls, *ends, ice=[tile for tile in floor if not walls[tile]])


def _presses_to_touch(rink: Maze) -> dict[Position, int]:
    movement = Movement(rink)
    presses, stops = {rink.start: 0}, {movement.start: 0}
    front = [movement.start]
    for stop in front:  # It grows as it is read.
        for state in movement.ways(stop).values():
            presses.setdefault(state.tile, stops[stop] + 1)
            while state.heading and (onward := movement.step(state, state.heading)):
                state = onward
                presses.setdefault(state.tile, stops[stop] + 1)
            if state not in stops:
                stops[state] = stops[stop] + 1
                front.append(state)
    return presses


def _far_goal(rink: Maze, presses: dict[Position, int], picker: Picker) -> Position:
    """Out in the open, where a racer sees it missed by one tile."""
    is_open = count_neighbours(rink.walls) <= 1
    tiles = [it for it in presses if is_open[it] and apart(it, rink.start) > 4]
    most = min(_MOST_PRESSES, max((presses[it] for it in tiles), default=0))
    return picker.one([it for it in tiles if min(most, _LEAST_PRESSES + 1) <= presses[it] <= most])


def _without_traps(rink: Maze, picker: Picker) -> Maze:
    """Where a racer would slide for ever, lay bare floor, on which they can stop and turn."""
    for _ in range(_MOST_REPAIRS):
        graph = StateGraph(rink)
        stuck = list(graph.steps_to(graph.states_on(rink.goal)).stuck())
        if not stuck:
            return rink
        sliding = [state.tile for state in stuck if state.heading]
        bare = [picker.one(sliding) for _ in range(1 + len(sliding) // 60)]
        rink = Maze.of(rink.walls, rink.start, rink.goal, rink.pieces.without(*bare))
    raise NoSpace
