"""Medals. Quick fingers can earn silver, but gold takes reading the maze."""

from typing import Literal

from mazerace.racing.review import Review
from mazerace.racing.run import Standing

Medal = Literal["gold", "silver", "bronze"]

LEAST_SCORES: dict[Medal, int] = {"gold": 650, "silver": 520, "bronze": 380}
_ONE_SLIP_IN = 8


def medal(score: int, hints: int, choices: int, right_choices: int) -> Medal | None:
    is_well_read = not hints and (choices - right_choices) * _ONE_SLIP_IN <= choices
    earned = (name for name, least in LEAST_SCORES.items() if score >= least)
    return next((name for name in earned if name != "gold" or is_well_read), None)


def medal_of(standing: Standing, done: Review) -> Medal | None:
    return medal(standing.score, standing.hints, done.choices, done.right_choices)
