"""What one racer in a crowd is sent of a long list: its head, and their own part of it."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from mazerace.settings.groups import MAX_IN_SIGHT
from mazerace.wire.to_client import Outcome, Results

T = TypeVar("T")

_LEADERS, _NEIGHBOURS = 10, 2


def excerpt(rows: Sequence[T], own_index: int | None, leaders: int, neighbours: int) -> list[T]:
    """The first rows, and so many on each side of the racer's own."""
    if own_index is None:
        return list(rows[:leaders])
    first = max(leaders, own_index - neighbours)
    return [*rows[:leaders], *rows[first : own_index + neighbours + 1]]


def outcomes_for(who: int, outcomes: list[Outcome]) -> list[Outcome]:
    return [it for it in outcomes if it.id == who] if len(outcomes) > MAX_IN_SIGHT else outcomes


class ResultExcerpts:
    def __init__(self, results: Results) -> None:
        self._results = results
        self._table = results.cup.table if results.cup else []
        self._standing_indexes = {it.id: index for index, it in enumerate(results.standings)}
        self._table_indexes = {it.id: index for index, it in enumerate(self._table)}
        self._outcomes = {it.id: [it] for it in results.outcomes}

    @property
    def are_needed(self) -> bool:
        return max(len(self._results.standings), len(self._table)) > MAX_IN_SIGHT

    def for_racer(self, who: int) -> Results:
        whole = self._results
        standings = excerpt(whole.standings, self._standing_indexes.get(who), _LEADERS, _NEIGHBOURS)
        table = excerpt(self._table, self._table_indexes.get(who), _LEADERS, _NEIGHBOURS)
        return replace(
            whole,
            standings=standings,
            ranks={it.id: whole.ranks[it.id] for it in standings},
            outcomes=self._outcomes.get(who, []),
            cup=whole.cup and replace(whole.cup, table=table),
        )
