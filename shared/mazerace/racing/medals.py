"""Medals. Speed alone can earn silver. Gold also takes no hints and few wrong choices."""

from typing import Literal, Protocol

from msgspec import Struct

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
