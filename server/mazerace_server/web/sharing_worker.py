"""Slow work for shared links, on a thread of its own so that no race waits for it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_CARDS_KEPT = 200


class SharingWorker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "sharing")
        self._cards: OrderedDict[Hashable, bytes] = OrderedDict()
        """The latest to be asked for is last. Only the thread touches this."""

    async def do(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(work))

    async def card(self, key: Hashable, draw: Callable[[], bytes]) -> bytes:
        """`key` must hold everything that the picture depends on."""

        def drawn_once() -> bytes:
            self._cards[key] = picture = self._cards.pop(key, None) or draw()
            if len(self._cards) > _CARDS_KEPT:
                self._cards.popitem(last=False)
            return picture

        return await self.do(drawn_once)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
