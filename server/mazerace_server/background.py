"""The work that a server repeats for as long as it runs, and whether any of it is failing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)

_PAUSE_AFTER_FAULT = 1


class BackgroundTasks:
    def __init__(self) -> None:
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._faulty: set[str] = set()

    def repeat(self, name: str, work: Callable[[], Awaitable[object]], pause: float) -> None:
        self._tasks[name] = asyncio.create_task(self._repeat(name, work, pause))

    def failing(self) -> list[str]:
        """The tasks that have stopped, or whose latest turn raised an exception."""
        return [name for name, task in self._tasks.items() if task.done() or name in self._faulty]

    async def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _repeat(self, name: str, work: Callable[[], Awaitable[object]], pause: float) -> None:
        while True:
            try:
                await work()
            except Exception:
                if name not in self._faulty:
                    log.exception("%s has failed, and will be tried again", name)
                self._faulty.add(name)
                await asyncio.sleep(_PAUSE_AFTER_FAULT)
            else:
                self._faulty.discard(name)
                await asyncio.sleep(pause)
