"""Noticing when the lead changes hands."""

from collections.abc import Mapping

# In seconds. Racers who are side by side would otherwise swap the lead at every step.
_HELD_FOR = 0.4


class Lead:
    def __init__(self) -> None:
        self.holder: int | None = None
        self._challenger: int | None = None
        self._ahead_since = 0.0

    def changes_hands(self, steps_left: Mapping[int, int], now: float) -> bool:
        """Call often. In a tie the holder keeps the lead."""
        least = min(steps_left.values(), default=0)
        ahead = [who for who, left in steps_left.items() if left == least]
        challenger = ahead[0] if len(ahead) == 1 and len(steps_left) > 1 else None
        if challenger != self._challenger:
            self._challenger, self._ahead_since = challenger, now
        if challenger in (None, self.holder) or now - self._ahead_since < _HELD_FOR:
            return False
        self.holder = challenger
        return True
