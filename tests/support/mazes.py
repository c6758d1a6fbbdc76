from datetime import UTC, datetime
from itertools import pairwise

import networkx as nx

from mazerace.grid import Direction, direction_to, positions_of
from mazerace.racing.course import Course, course_from
from mazerace.racing.race import Entrant, Race
from mazerace.racing.replay import Replay
from mazerace.racing.sight import Sight
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import Generated
from mazerace.settings.groups import MazeSettings
from tools.stages.drawings import maze_of

ADA, BOB, CY = 1, 2, 3
UP, DOWN, LEFT, RIGHT = Direction
WAYS = {direction.name[0]: direction for direction in Direction}

FORK = """
    #######
    #S....#
    ###.#.#
    #...#G#
    #######
"""
FORK_ROUTE = "RRRRDD"


def corridor(length):
    return {"rows": ["." * (length + 1)], "start": [0, 0], "goal": [0, length]}


def race_on(drawing, day=None, **settings):
    entrants = [Entrant(ADA, "Ada"), Entrant(BOB, "Bob"), Entrant(CY, "Cy")]
    return Race(Course.on(maze_of(drawing), day), FlatSettings(**settings), entrants)


def walk(race, who, route, start_ms=0, gap_ms=100, lag_ms=0):
    for count, letter in enumerate(route, 1):
        assert race.step(who, WAYS[letter], start_ms + count * gap_ms, lag_ms) is None


def replay_of(race, race_id="0123456789abcdef", minute=0):
    return Replay.of(
        race,
        FlatSettings(**vars(race.rules)),
        race_id,
        datetime(2026, 1, 1, 12, minute, tzinfo=UTC),
    )


def directions(path):
    return [direction_to(tuple(here), tuple(there)) for here, there in pairwise(path)]


def graph_of(maze):
    graph = nx.grid_2d_graph(maze.height, maze.width)
    graph.remove_nodes_from(positions_of(maze.walls))
    return graph


def in_sight(maze, radius, *eyes):
    sight = Sight(maze, radius)
    return {divmod(number, maze.width) for eye in eyes for number in sight.of(eye).tolist()}


def generate_course(settings, seed):
    return course_from(Generated(MazeSettings.part_of(settings).but(seed=seed)))


def with_detours(course, count, depth=7):
    """The best route, with a trip up each of the first few deep side passages, and back."""
    back = dict(zip("UDLR", "DURL", strict=True))
    step, left = course.movement.step, course.steps_left.at
    route, states = "", course.movement.states_along(course.route)
    for state, letter in zip(states, course.route, strict=False):
        detour, here = "", state
        for _ in range(depth):
            beside = ((it, step(here, way)) for it, way in WAYS.items())
            away = [
                (it, to) for it, to in beside if to and to not in states and left(to) > left(here)
            ]
            if away:
                detour, here = detour + away[0][0], away[0][1]
        if count and len(detour) == depth:
            route, count = route + detour + "".join(back[it] for it in detour[::-1]), count - 1
        route += letter
    return route
