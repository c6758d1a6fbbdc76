"""Noticing when the lead changes hands."""

from collections.abc import Mapping

# In seconds. Racers who are side by side would otherwise swap the lead at every step.
_HELD_FOR = 0.4


class Lead:
    def __init__(self) -> None:
        self.holder: int | None = None
        self._challenger: int | None = None
        self._ahead_since = 0.0

    def changes_hands(self, behind: Mapping[int, int], now: float) -> bool:
        """Call often, with each racer's steps left or their place. A tie changes nothing."""
        least = min(behind.values(), default=0)
        ahead = [who for who, it in behind.items() if it == least]
        challenger = ahead[0] if len(ahead) == 1 and len(behind) > 1 else None
        if challenger != self._challenger:
            self._challenger, self._ahead_since = challenger, now
        if challenger in (None, self.holder) or now - self._ahead_since < _HELD_FOR:
            return False
        self.holder = challenger
        return True
