"""How the bots do in each mode, on a simulated clock: python -m benchmarks.bots"""

from statistics import median, quantiles
from typing import get_args

from mazerace.bots.levels import LEVELS
from mazerace.racing.medals import Medal, medal, medal_scores
from mazerace.settings.flat import FlatSettings
from mazerace.settings.modes import MODES
from tests.support.bots import bot_race

MAZES = 200


def main() -> None:
    for mode in MODES.values():
        settings = mode.applied_to(FlatSettings())
        least = medal_scores(settings)
        for level in LEVELS:
            runs = [bot_race(settings, level, seed) for seed in range(MAZES)]
            low, middle, high = quantiles((it.time_ms / 1000 for it, _ in runs), n=4)
            right = sum(it.right_choices for _, it in runs) / sum(it.choices for _, it in runs)
            won = [medal(least, run, it.choices, it.right_choices) for run, it in runs]
            shares = (f"{won.count(name) / MAZES:.0%} {name}" for name in get_args(Medal))
            print(
                f"{mode.title:<14}{level:<7}{middle:5.1f} s ({low:.0f} to {high:.0f}), "
                f"par {median(it.par_ms for _, it in runs) / 1000:.1f} s, "
                f"score {median(it.score for it, _ in runs):.0f}, "
                f"{right:.0%} right, {', '.join(shares)}"
            )


if __name__ == "__main__":
    main()
