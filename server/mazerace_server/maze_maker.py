"""Making rooms' mazes, on threads so that no tick waits for one."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

from mazerace.racing.course import Course, daily_course, generate_course
from mazerace.racing.settings import SIZES, Settings

_SEED_BITS = 128


class MazeMaker:
    def __init__(self) -> None:
        # Two lanes, so that a queue of giant mazes holds up no ordinary race.
        self._small_mazes = ThreadPoolExecutor(1, "small-mazes")
        self._large_mazes = ThreadPoolExecutor(1, "large-mazes")

    async def make(self, settings: Settings) -> Course:
        """Raises MazeError."""
        loop = asyncio.get_running_loop()
        if settings.daily:
            today = datetime.now(UTC).date()
            return await loop.run_in_executor(self._small_mazes, daily_course, today)
        seed = secrets.randbits(_SEED_BITS) if settings.seed is None else settings.seed
        is_small = settings.width * settings.height <= SIZES["large"][0] * SIZES["large"][1]
        lane = self._small_mazes if is_small else self._large_mazes
        return await loop.run_in_executor(lane, generate_course, settings, seed)

    def close(self) -> None:
        for lane in (self._small_mazes, self._large_mazes):
            lane.shutdown(cancel_futures=True)
