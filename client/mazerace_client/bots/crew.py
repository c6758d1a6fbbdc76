"""The bots that one player has brought into a room."""

import asyncio
from collections.abc import Callable

from mazerace.bots.levels import LEVELS, LevelName
from mazerace_client.bots.bot import Bot
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.trouble import Trouble


class Crew:
    def __init__(self, invite: Invite, on_refusal: Callable[[str], None]) -> None:
        self._invite = invite
        self._on_refusal = on_refusal
        self._levels: dict[asyncio.Task[None], LevelName] = {}

    def __len__(self) -> int:
        return len(self._levels)

    def count(self, level: LevelName) -> int:
        return list(self._levels.values()).count(level)

    def add(self, level: LevelName) -> None:
        names = LEVELS[level].names
        bot = Bot(self._invite, names[self.count(level) % len(names)], LEVELS[level])
        task = asyncio.create_task(self._run(bot))
        self._levels[task] = level
        task.add_done_callback(lambda _: self._levels.pop(task, None))

    def remove(self, level: LevelName) -> None:
        for task in reversed(self._levels):
            if self._levels[task] == level and not task.cancelling():
                task.cancel()
                return

    async def dismiss(self) -> None:
        for task in self._levels:
            task.cancel()
        await asyncio.gather(*self._levels, return_exceptions=True)

    async def _run(self, bot: Bot) -> None:
        try:
            await bot.run()
        except Trouble as trouble:
            if bot.session.room is None:
                self._on_refusal(f"A bot could not join. {trouble}")
