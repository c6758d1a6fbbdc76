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
    """None for a racer who is on their way, and can see how they stand."""
    if race.start.progress_only:
        return Text("Fog hides this race from you until the results", BOLD)
    if race.runner is None:
        return Text("Watching" if is_watching else "Watching: you race next", BOLD)
    if race.is_at_goal_too_early:
        missing = counted(len(race.targets), "checkpoint")
        return Text(f"Not yet! The goal counts once you have touched {missing} more.", WARNING)
    if race.running:
        own = None if race.start.fog else race.own_place
        return Text(f"{ordinal(own.rank)} of {race.racer_count}", BOLD) if own else None
    words = f"Finished in {seconds(race.times_ms[race.you])}!"
    if race.racer_count > 1 and (place := _finishing_place(race)):
        words += f" {ordinal(place)}" if race.is_over else f" {ordinal(place)} so far"
    return palette.badge(words, palette.GOAL_COLOUR)


def _finishing_place(race: RaceState) -> int | None:
    """With rivals hidden, None until the server's places have caught up with the finish."""
    if race.start.rivals_hidden:
        return own.rank if (own := race.own_place) and own.time_ms else None
    return 1 + sum(it < race.times_ms[race.you] for it in race.times_ms.values())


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
