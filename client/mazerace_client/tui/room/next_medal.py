"""How far a finished run was from the next medal, and what would have earned it."""

from bisect import bisect_left
from dataclasses import dataclass

from msgspec.structs import replace

from mazerace.racing.medals import Medal, medal
from mazerace.racing.review import Review
from mazerace.racing.run import Standing
from mazerace.racing.score import score
from mazerace.wire.to_client import Results
from mazerace.words import counted, seconds
from mazerace_client.tui.medal_looks import MEDALS_RISING

_MOST_TURNS_NAMED = 3


@dataclass(frozen=True)
class NextMedal:
    """The changes, taken together, would have earned it."""

    medal: Medal
    points_short: int
    without_turns: list[int]
    """Wrong turns, by their numbers in the review."""
    without_hints: bool
    sooner_ms: int
    more_right_choices: int

    def distance(self) -> str:
        if self.points_short:
            return f"{self.medal.capitalize()} is {counted(self.points_short, 'point')} away."
        return f"Your score is enough for {self.medal}."

    def remedy(self) -> str:
        changes = []
        if len(self.without_turns) > _MOST_TURNS_NAMED:
            changes.append(f"without your {len(self.without_turns)} worst wrong turns")
        elif numbers := [str(it) for it in self.without_turns]:
            changes.append(f"without wrong turn{'s' * (len(numbers) > 1)} {_listed(numbers)}")
        if self.without_hints:
            changes.append("with no hints")
        if self.sooner_ms:
            changes.append(f"{seconds(self.sooner_ms)} sooner")
        if self.more_right_choices:
            changes.append(f"with {counted(self.more_right_choices, 'more choice')} right")
        return f"It was yours {_listed(changes)}." if changes else ""


def next_medal(
    results: Results, yours: Standing, done: Review, won: Medal | None
) -> NextMedal | None:
    """Takes the costliest faults off the run, one by one, until its score is enough."""
    if yours.time_ms is None or won == "gold":
        return None
    wanted = MEDALS_RISING[MEDALS_RISING.index(won) + 1 if won else 0]
    least: int = getattr(results.medal_scores, wanted)

    def is_enough(time_ms: int, steps: int) -> bool:
        return score(max(1, time_ms), done.par_ms, max(1, steps), results.shortest) >= least

    # As time, steps and number. The hints have no number, and gold allows none, so they go first.
    faults = [(it.cost_ms, it.steps, number) for number, it in enumerate(done.wrong_turns, 1)]
    must_drop_hints = wanted == "gold" and yours.hints > 0
    if yours.hints and not must_drop_hints:
        faults.append((done.hints_ms, 0, 0))
    time_ms, steps = yours.time_ms - (done.hints_ms if must_drop_hints else 0), yours.steps
    dropped = []
    for cost_ms, lost, number in sorted(faults, key=lambda it: (time_ms - it[0]) * (steps - it[1])):
        if is_enough(time_ms, steps):
            break
        time_ms, steps = time_ms - cost_ms, steps - lost
        dropped.append(number)
    hundredths = bisect_left(
        range(time_ms // 10), True, key=lambda it: is_enough(time_ms - 10 * it, steps)
    )
    return NextMedal(
        wanted,
        max(0, least - yours.score),
        sorted(filter(None, dropped)),
        must_drop_hints or 0 in dropped,
        10 * hundredths,
        _choices_short_of_gold(results, yours, done) if wanted == "gold" else 0,
    )


def _choices_short_of_gold(results: Results, yours: Standing, done: Review) -> int:
    least = results.medal_scores
    flawless = replace(yours, hints=0, score=least.gold)
    return bisect_left(
        range(done.right_choices, done.choices),
        True,
        key=lambda right: medal(least, flawless, done.choices, right) == "gold",
    )


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
