"""Making rooms' mazes, on threads so that no tick waits for one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from mazerace.generators.placing import work_for
from mazerace.racing.course import Course, course_from
from mazerace.settings.grouped import MazeSource

_MOST_WORK_OF_SMALL = 11_000
"""Every mode, and a plain maze of up to 101×101."""


class MazeMaker:
    def __init__(self) -> None:
        # Two threads, so that a queue of giant mazes holds up no ordinary race.
        self._small_mazes = ThreadPoolExecutor(1, "small-mazes")
        self._large_mazes = ThreadPoolExecutor(1, "large-mazes")

    async def make(self, source: MazeSource) -> Course:
        """Raises MazeError."""
        is_small = work_for(source.settings) <= _MOST_WORK_OF_SMALL
        thread = self._small_mazes if is_small else self._large_mazes
        return await asyncio.wrap_future(thread.submit(course_from, source))

    def close(self) -> None:
        for thread in (self._small_mazes, self._large_mazes):
            thread.shutdown(cancel_futures=True)
