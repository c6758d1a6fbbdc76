"""Medals. Speed alone can earn silver. Gold also takes no hints and few wrong choices."""

from typing import Literal

from mazerace.racing.review import Review
from mazerace.racing.run import Standing

Medal = Literal["gold", "silver", "bronze"]

LEAST_SCORES: dict[Medal, int] = {"gold": 650, "silver": 520, "bronze": 380}
_CHOICES_A_MISTAKE = 8


def medal(score: int, hints: int, choices: int, right_choices: int) -> Medal | None:
    may_have_gold = not hints and (choices - right_choices) * _CHOICES_A_MISTAKE <= choices
    for name, least in LEAST_SCORES.items():
        if score >= least and (name != "gold" or may_have_gold):
            return name
    return None


def medal_of(standing: Standing, review: Review) -> Medal | None:
    return medal(standing.score, standing.hints, review.choices, review.right_choices)
