"""What pieces cost: python -m benchmarks.pieces"""

import resource
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from statistics import median

from mazerace.generators.recipe import Recipe
from mazerace.grid import MazeError
from mazerace.racing.course import course_from
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import Generated
from mazerace.settings.groups import MazeSettings
from mazerace.settings.modes import MODES

SEEDS = 100


def seconds_for(settings: MazeSettings) -> float:
    began = time.process_time()
    course_from(Generated(settings))
    return time.process_time() - began


def time_modes() -> None:
    """Until a maze is ready to race: made, solved and checked."""
    modes = {it.title: MazeSettings.part_of(it.applied_to(FlatSettings())) for it in MODES.values()}
    runs = [
        {name: seconds_for(it.but(seed=seed)) for name, it in modes.items()}
        for seed in range(SEEDS)
    ]
    classic = median(run["Classic"] for run in runs)
    for name in modes:
        times = [run[name] for run in runs]
        print(
            f"{name:<14}median {1000 * median(times):3.0f} ms, "
            f"{median(times) / classic:.1f}× Classic; slowest {1000 * max(times):.0f} ms"
        )


def largest_with(pieces: dict[str, int]) -> MazeSettings | None:
    for side in range(201, 10, -2):
        settings = MazeSettings(width=side, height=side, difficulty="hard", ends="anywhere", seed=1)
        try:
            return Recipe.part_of(settings.but(loops=0.3, **pieces))
        except MazeError:
            continue
    return None


def cost_of(settings: MazeSettings) -> tuple[float, int]:
    """Seconds, and the process's peak memory in MB."""
    return seconds_for(settings), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def time_largest() -> None:
    """Each combination at the largest size that a room allows, in a process of its own."""
    kinds = {"doors": 3, "portals": 4, "gates": 12, "ice": True, "checkpoints": 6}
    costs = {}
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for chosen in product((False, True), repeat=len(kinds)):
            pieces = {
                kind: most for (kind, most), on in zip(kinds.items(), chosen, strict=True) if on
            }
            if settings := largest_with(pieces):
                costs[f"{settings.width}² {pieces}"] = pool.submit(cost_of, settings).result()
    for label, (seconds, megabytes) in sorted(costs.items(), key=lambda it: it[1]):
        print(f"{seconds:4.1f} s {megabytes:4} MB  {label}")


if __name__ == "__main__":
    time_modes()
    time_largest()
