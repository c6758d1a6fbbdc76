"""A small picture of each mode: a maze of that kind, with a race under way."""

from functools import cache

import numpy as np

from mazerace.grid import positions_of
from mazerace.racing.course import Course, course_from
from mazerace.settings.grouped import Generated
from mazerace.settings.groups import MazeSettings
from mazerace.settings.modes import MODES, USUAL, ModeName
from mazerace_client.tui import palette
from mazerace_client.tui.maze_picture import Ink, MazePicture

WIDTH, HEIGHT = 19, 11

_SIGHT = 2.9
# So small a maze has space for fewer pieces, and can't be graded.
_CHANGES: dict[ModeName, dict[str, object]] = {
    "expert": {"algorithm": "backtracker"},
    "doors": {"doors": 2},
    "portals": {"portals": 2},
    "gates": {"gates": 4},
}


def picture_of(name: ModeName) -> MazePicture:
    course = _course_of(name)
    path = course.movement.path_of(course.route)
    # Not so far that the racer has passed the pieces that the picture is there to show.
    walked = path[: len(path) // (4 if course.maze.pieces.has_pieces else 2) + 1]
    fog = []
    if MODES[name].settings["fog"]:
        tiles = np.moveaxis(np.indices((HEIGHT, WIDTH)), 0, -1)
        distance = np.linalg.norm(tiles[:, :, None] - np.array(walked), axis=-1).min(axis=-1)
        fog = positions_of(distance > _SIGHT)
    marks = {walked[-1]: palette.YOU, course.maze.goal: palette.GOAL}
    return MazePicture(course.maze, [(Ink.TRAIL, walked)], marks, fog)


@cache
def _course_of(name: ModeName) -> Course:
    settings = MazeSettings.part_of(MODES[name].applied_to(USUAL))
    small = {"width": WIDTH, "height": HEIGHT, "difficulty": None, "ends": "corners"}
    seed = list(MODES).index(name)
    return course_from(Generated(settings.but(seed=seed, **small | _CHANGES.get(name, {}))))
