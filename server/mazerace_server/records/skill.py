"""The arithmetic of ratings: what a race does to each player's skill, and how a skill is shown."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
_FIRST_RATING = 1000
_POINTS_AN_ORDINAL = 40


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        return round(_FIRST_RATING + _POINTS_AN_ORDINAL * _MODEL.rating(*self).ordinal())


def skills_after(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """A lower rank is better, and equal ranks are a draw.

    openskill divides a tied player's gain by the size of the tie, so that those behind can gain
    more. It is therefore given no ties: a tied player gets the mean over each place in the tie.
    """
    racers = list(zip(ranks, skills, strict=True))
    # With the strongest of a tie first, nobody behind it can gain more than an equal within it.
    order = sorted(racers, key=lambda entry: (entry[0], -entry[1].mu, entry[1].sigma))
    in_order = [skill for _, skill in order]
    unrotated = _without_ties(in_order)
    outcomes: dict[tuple[int, Skill], list[Skill]] = defaultdict(list)
    end = 0
    for rank, entries in groupby(order, key=lambda entry: entry[0]):
        tie = [skill for _, skill in entries]
        start, end = end, end + len(tie)
        for shift in range(len(tie)):
            rotated = tie[shift:] + tie[:shift]
            after = (
                _without_ties(in_order[:start] + rotated + in_order[end:]) if shift else unrotated
            )
            for skill, outcome in zip(rotated, after[start:end], strict=True):
                outcomes[rank, skill].append(outcome)
    return [_mean(outcomes[entry]) for entry in racers]


def _without_ties(winner_first: Sequence[Skill]) -> list[Skill]:
    rated = _MODEL.rate([[_MODEL.rating(*skill)] for skill in winner_first])
    return [Skill(it.mu, it.sigma) for (it,) in rated]


def _mean(skills: Sequence[Skill]) -> Skill:
    return Skill(fmean(it.mu for it in skills), fmean(it.sigma for it in skills))
