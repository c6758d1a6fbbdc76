"""Medals. Speed alone can earn silver, but gold takes no hints.

On a stage they go by time. Anywhere else they go by score, and gold also takes few wrong choices.
"""

from typing import Literal, Protocol

from msgspec import Struct

from mazerace.campaign.stages import STAGES, MedalTimes
from mazerace.settings.flat import FlatSettings
from mazerace.settings.groups import MazeSettings

Medal = Literal["gold", "silver", "bronze"]


class MedalScores(Struct, frozen=True):
    """The least score for each medal."""

    gold: int = 650
    silver: int = 520
    bronze: int = 380


# A score compares a time with running the best route at once. A piece that takes thought costs
# everybody time, so its medals take less. `benchmarks.bots` has the figures that these come from.
_SCORES_WITH = {
    "doors": MedalScores(580, 470, 350),
    "portals": MedalScores(600, 480, 360),
    "gates": MedalScores(580, 470, 350),
    "ice": MedalScores(360, 250, 150),
}
_CHOICES_A_MISTAKE = 8


class Scored(Protocol):
    @property
    def time_ms(self) -> int | None: ...
    @property
    def score(self) -> int: ...
    @property
    def hints(self) -> int: ...


def medal_scores(settings: MazeSettings) -> MedalScores:
    """Those of the piece that takes most thought."""
    scores = (_SCORES_WITH.get(kind, MedalScores()) for kind in settings.piece_counts())
    return min(scores, key=lambda it: it.gold, default=MedalScores())


def medal(least: MedalScores, run: Scored, choices: int, right_choices: int) -> Medal | None:
    may_have_gold = not run.hints and (choices - right_choices) * _CHOICES_A_MISTAKE <= choices
    if may_have_gold and run.score >= least.gold:
        return "gold"
    if run.score >= least.silver:
        return "silver"
    return "bronze" if run.score >= least.bronze else None


def stage_medal(times: MedalTimes, time_ms: int | None, hints: int) -> Medal | None:
    if time_ms is None or time_ms > times.bronze:
        return None
    if time_ms <= times.gold and not hints:
        return "gold"
    return "silver" if time_ms <= times.silver else "bronze"


class NextMedal(Struct, frozen=True):
    medal: Medal
    time_ms: int
    """The slowest time that earns it."""
    to_find_ms: int | None
    """None without a finish, and 0 if only the hints stood in the way."""


def next_stage_medal(times: MedalTimes, time_ms: int | None, hints: int) -> NextMedal | None:
    """None after gold."""
    above: dict[Medal | None, Medal] = {None: "bronze", "bronze": "silver", "silver": "gold"}
    if (wanted := above.get(stage_medal(times, time_ms, hints))) is None:
        return None
    slowest_ms: int = getattr(times, wanted)
    return NextMedal(wanted, slowest_ms, time_ms and max(0, time_ms - slowest_ms))


def medal_in(settings: FlatSettings, run: Scored, choices: int, right_choices: int) -> Medal | None:
    if stage := STAGES.get(settings.stage or ""):
        return stage_medal(stage.medals_ms, run.time_ms, run.hints)
    return medal(medal_scores(settings), run, choices, right_choices)
