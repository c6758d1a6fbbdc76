"""A stage's medal times, and the time still to find."""

from rich.text import Text

from mazerace.campaign.stages import MedalTimes
from mazerace.racing.medals import Medal, NextMedal
from mazerace.words import seconds
from mazerace_client.tui import palette
from mazerace_client.tui.medal_looks import MEDALS_RISING, solid

ABOUT_MEDALS = (
    "On a stage, medals go by time. Bronze is for finding the way, silver for a good route, and "
    "gold for the best route run cleanly, with no hints. A gold counts as three medals and a "
    "silver as two, and medals open chapters."
)

_LEAST_SHOWN_MS = 10


def medals_up_to(best: Medal | None) -> tuple[Medal, ...]:
    return MEDALS_RISING[: MEDALS_RISING.index(best) + 1] if best else ()


def medal_rows(times: MedalTimes, won: Medal | None) -> list[Text]:
    return [
        Text.assemble(
            (f" {medal[0].upper()} ", solid(medal)),
            f" {medal:<6} {seconds(getattr(times, medal)):>7}",
            (" ✓" * (medal in medals_up_to(won)), palette.GOOD),
        )
        for medal in reversed(MEDALS_RISING)
    ]


def still_to_find(goal: NextMedal) -> str:
    if goal.to_find_ms is None:
        return f"Finish in {seconds(goal.time_ms)} for {goal.medal}."
    if goal.to_find_ms == 0:
        return f"Fast enough for {goal.medal}."
    return f"Find {seconds(max(_LEAST_SHOWN_MS, goal.to_find_ms))} for {goal.medal}."
