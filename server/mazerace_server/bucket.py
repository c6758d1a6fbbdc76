"""A rate limit."""


class Bucket:
    """Allows a burst, and then so many a second."""

    __slots__ = ("_burst", "_counted_at", "_rate", "_tokens")

    def __init__(self, limit: tuple[float, float], now: float) -> None:
        self._burst, self._rate = limit
        self._tokens, self._counted_at = self._burst, now

    def level(self, now: float) -> float:
        return min(self._burst, self._tokens + (now - self._counted_at) * self._rate)

    def is_full(self, now: float) -> bool:
        return self.level(now) == self._burst

    def take(self, now: float, cost: float = 1) -> bool:
        # `level`, spelled out: this is called for every message.
        tokens = self._tokens + (now - self._counted_at) * self._rate
        if tokens > self._burst:
            tokens = self._burst
        if tokens < cost:
            return False
        self._tokens, self._counted_at = tokens - cost, now
        return True
