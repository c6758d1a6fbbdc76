"""Bots that a player's client runs, when more are wanted than a room keeps of its own."""

import asyncio
from collections.abc import Callable

from mazerace.bots.levels import LEVELS, LevelName
from mazerace.bots.pilot import piloted
from mazerace_client.bots.bot import Bot
from mazerace_client.core.errors import UserError
from mazerace_client.core.network.invite import Invite


class ExtraBots:
    def __init__(self, invite: Invite, on_refusal: Callable[[str], None]) -> None:
        self._invite = invite
        self._on_refusal = on_refusal
        self._levels: dict[asyncio.Task[None], LevelName] = {}

    def add(self, level: LevelName) -> None:
        names, alike = LEVELS[level].names, list(self._levels.values()).count(level)
        bot = Bot(self._invite, names[alike % len(names)], piloted(LEVELS[level]))
        task = asyncio.create_task(self._run(bot))
        self._levels[task] = level
        task.add_done_callback(lambda _: self._levels.pop(task, None))

    async def stop(self) -> None:
        for task in self._levels:
            task.cancel()
        await asyncio.gather(*self._levels, return_exceptions=True)

    async def _run(self, bot: Bot) -> None:
        try:
            await bot.run()
        except UserError as error:
            if bot.session.room is None:
                self._on_refusal(f"A bot could not join. {error}")
