"""Making rooms' mazes, on threads so that no tick waits for one."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor

from mazerace.racing.course import Course, course_on_own_maze, generate_course
from mazerace.racing.daily import daily_course
from mazerace.racing.settings import SIZES
from mazerace_server.room.effects import MakeCourse

_SEED_BITS = 128


class MazeMaker:
    def __init__(self) -> None:
        # Two lanes, so that a queue of giant mazes holds up no ordinary race.
        self._small_mazes = ThreadPoolExecutor(1, "small-mazes")
        self._large_mazes = ThreadPoolExecutor(1, "large-mazes")

    async def make(self, order: MakeCourse) -> Course:
        """Raises MazeError."""
        settings = order.settings
        is_small = settings.width * settings.height <= SIZES["large"][0] * SIZES["large"][1]
        lane = self._small_mazes if is_small else self._large_mazes
        return await asyncio.wrap_future(lane.submit(course_for, order))

    def close(self) -> None:
        for lane in (self._small_mazes, self._large_mazes):
            lane.shutdown(cancel_futures=True)


def course_for(order: MakeCourse) -> Course:
    settings = order.settings
    if order.day:
        return daily_course(order.day)
    if order.own_maze:
        return course_on_own_maze(order.own_maze, settings.checkpoints)
    seed = secrets.randbits(_SEED_BITS) if settings.seed is None else settings.seed
    return generate_course(settings, seed)
