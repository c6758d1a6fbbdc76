"""What has just happened in a race: the start, or the lead changing hands."""

import math

from rich.text import Text

from mazerace_client.core.race.lead import Lead
from mazerace_client.tui import palette
from mazerace_client.tui.standings_line import Entry

_GO_MS = 1000
_SHOWN_FOR = 2.0


class RaceNews:
    def __init__(self, you: int) -> None:
        self._you = you
        self._lead = Lead()
        self._latest: Text | None = None
        self._until = -math.inf

    def headline(self, entries: dict[int, Entry], elapsed_ms: int, now: float) -> Text | None:
        if elapsed_ms < _GO_MS:
            return palette.badge("GO!", palette.NEAR_GOAL_COLOUR)
        behind = {
            who: measure
            for who, it in entries.items()
            if (measure := it.steps_left if it.percent is None else it.place) is not None
        }
        before = self._lead.holder
        if self._lead.changes_hands(behind, now) and self._you in (before, self._lead.holder):
            self._until = now + _SHOWN_FOR
            if before == self._you:
                self._latest = palette.badge("▼ Lead lost", palette.MISTAKE_COLOUR)
            else:
                self._latest = palette.badge("▲ You lead", palette.NEAR_GOAL_COLOUR)
        return self._latest if now < self._until else None
