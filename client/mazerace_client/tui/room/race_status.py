"""The line above the maze."""

import math

from rich.text import Text

from mazerace.words import counted, ordinal, seconds
from mazerace_client.core.race.race_state import RaceState
from mazerace_client.tui import palette
from mazerace_client.tui.palette import BOLD, WARNING

_LAST_SECONDS = 30
_GAP = Text("   ")


def situation(race: RaceState, is_watching: bool) -> Text | None:
    """For anybody but a racer who is simply on their way."""
    if race.start.progress_only:
        return Text("Fog hides this race from you until the results", BOLD)
    if race.runner is None:
        return Text("Watching" if is_watching else "Watching: you race next", BOLD)
    if race.is_at_goal_too_early:
        missing = counted(len(race.targets), "checkpoint")
        return Text(f"Not yet! The goal counts once you have touched {missing} more.", WARNING)
    if race.running:
        return None
    time_ms = race.times_ms[race.you]
    words = f"Finished in {seconds(time_ms)}!"
    if len(race.start.racers) > 1:
        place = ordinal(1 + sum(it < time_ms for it in race.times_ms.values()))
        words += f" {place}" if race.is_over else f" {place} so far"
    return palette.badge(words, palette.GOAL_COLOUR)


def time_left(race: RaceState, now: float) -> Text | None:
    left = max(0, math.ceil((race.ends_at_ms - race.elapsed_ms(now)) / 1000))
    is_worth_saying = left <= _LAST_SECONDS and not race.is_over
    return Text(f"race ends in {left} s", WARNING) if is_worth_saying else None


def status_line(parts: list[tuple[int, Text | None]], width: int) -> Text:
    """Each part comes with its importance. The least important go until the rest fit."""
    kept = [(importance, part) for importance, part in parts if part]
    while len(kept) > 1 and _GAP.join(part for _, part in kept).cell_len > width:
        kept.remove(min(reversed(kept), key=lambda it: it[0]))
    return _GAP.join(part for _, part in kept)
