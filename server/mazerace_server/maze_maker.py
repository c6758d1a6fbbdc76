"""Making rooms' mazes, on threads so that no tick waits for one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from mazerace.racing.course import Course, course_from
from mazerace.settings.grouped import MazeSource
from mazerace.settings.groups import SIZES

_MOST_TILES_OF_SMALL = SIZES["large"][0] * SIZES["large"][1]


class MazeMaker:
    def __init__(self) -> None:
        # Two threads, so that a queue of giant mazes holds up no ordinary race.
        self._small_mazes = ThreadPoolExecutor(1, "small-mazes")
        self._large_mazes = ThreadPoolExecutor(1, "large-mazes")

    async def make(self, source: MazeSource) -> Course:
        """Raises MazeError."""
        is_small = source.settings.width * source.settings.height <= _MOST_TILES_OF_SMALL
        thread = self._small_mazes if is_small else self._large_mazes
        return await asyncio.wrap_future(thread.submit(course_from, source))

    def close(self) -> None:
        for thread in (self._small_mazes, self._large_mazes):
            thread.shutdown(cancel_futures=True)
