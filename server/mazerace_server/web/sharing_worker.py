"""Slow work for shared links, on a thread of its own so that no race waits for it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from mazerace.drawing.card import Card
from mazerace.maze import Maze

T = TypeVar("T")

_CARDS_KEPT = 200


class SharingWorker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "sharing")
        self._cards: OrderedDict[tuple[Card, str], bytes] = OrderedDict()
        """The latest to be asked for is last. Only the thread touches this."""

    async def do(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work))

    async def card(self, card: Card, maze: Maze) -> bytes:
        return await self.do(lambda: self._drawn_once(card, maze))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)

    def _drawn_once(self, card: Card, maze: Maze) -> bytes:
        # Pillow is slow to import, and a game on one machine never draws a card.
        from mazerace.drawing.card_png import card_png

        key = card, maze.fingerprint()
        self._cards[key] = picture = self._cards.pop(key, None) or card_png(card, maze)
        if len(self._cards) > _CARDS_KEPT:
            self._cards.popitem(last=False)
        return picture
