"""Numbers that hint at whether a maze is worth playing."""

from dataclasses import dataclass
from typing import Self

from mazerace.grid import LETTERS, apart
from mazerace.maze import Maze
from mazerace.movement.rule import State
from mazerace.movement.steps_left import StepsLeft
from mazerace.racing.course import Course
from tools.stages.medal_times import GOLD
from tools.stages.presses import Cost, Press, PressGraph, steps_in

WIDE_LEAD = 0.15


@dataclass(frozen=True)
class Measures:
    shortest: int
    presses: str
    """The quickest route, a letter for each press."""
    steps: int
    """On that route. A press costs time, so it may have more than the shortest."""
    misleading: int
    """Its stops at which heading for the nearest checkpoint, key or goal is a mistake."""
    lead: float
    """How much slower the next best route is, as a share, up to `WIDE_LEAD`."""
    unused: float
    """The share of the maze's stopping places that the route leaves out."""
    retraced: float
    """The share of the shortest route's steps that lead to a tile already trodden."""
    idle: tuple[str, ...]
    """The kinds of piece that could be taken away with no change to the route."""

    @classmethod
    def of(cls, maze: Maze, pace: float) -> Self:
        """Raises MazeError if the maze can't be raced."""
        course, graph, cost = Course.on(maze), PressGraph(maze), GOLD.cost_at(pace)
        route = graph.best_route(cost)
        stops = [graph.start, *(press.stop for press in route)]
        places = {state.tile for state in graph.presses_at}
        trodden = set(course.movement.path_of(course.route)) - {maze.start}
        return cls(
            shortest=course.shortest,
            presses="".join(LETTERS[press.way] for press in route),
            steps=steps_in(route),
            misleading=sum(_misleads(graph, *it) for it in zip(stops, route, strict=False)),
            lead=round(_lead(graph, route, cost), 2),
            unused=round(1 - len({state.tile for state in stops}) / len(places), 2),
            retraced=round(1 - len(trodden) / course.shortest, 2),
            idle=tuple(it for it in maze.pieces.rules() if is_idle(maze, it, route, pace)),
        )


def _misleads(graph: PressGraph, state: State, best: Press) -> bool:
    movement = graph.movement
    wanted = [tile for tile, bit in movement.bit_at.items() if bit & ~state.collected]

    def distance(press: Press) -> int:
        return min(apart(press.stop.tile, tile) for tile in wanted or [movement.terrain.goal])

    return min(map(distance, graph.presses_at[state])) < distance(best)


def _lead(graph: PressGraph, best: list[Press], cost: Cost) -> float:
    least = sum(map(cost, best))
    rivals = (it for it in graph.routes_within(cost, least * (1 + WIDE_LEAD)) if it != best)
    return min((sum(map(cost, it)) / least - 1 for it in rivals), default=WIDE_LEAD)


def is_idle(maze: Maze, kind: str, route: list[Press], pace: float) -> bool:
    without = Maze(maze.walls, maze.start, maze.goal, **maze.pieces.piece_fields() | {kind: ()})
    if StepsLeft.of(without).obstacle():
        return False
    other = PressGraph(without).best_route(GOLD.cost_at(pace))
    is_as_long = steps_in(other) == steps_in(route)
    # Ice matters if it saves presses, but a checkpoint doesn't for adding a stop on the way.
    return is_as_long and (kind != "ice" or len(other) == len(route))
