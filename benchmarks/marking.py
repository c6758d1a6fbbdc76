"""Marking a class's bots, on two cores and on one: python -m benchmarks.marking [RACES] [CHECKOUT]

Given the path of another checkout, it times that on two cores too. Needs Linux.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
MANUAL = (ROOT / "docs" / "bots.md").read_text("utf-8")
SEEKER, PLANNER = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)[:2]
WALL_FOLLOWER = """
WAYS = [("up", -1, 0), ("right", 0, 1), ("down", 1, 0), ("left", 0, -1)]
class Bot:
    facing = 0
    def choose(self, view):
        row, col = view.position
        for turn in (1, 0, 3, 2):
            way, down, across = WAYS[(self.facing + turn) % 4]
            if not view.is_wall(row + down, col + across):
                self.facing += turn
                return way
"""
WANDERER = """
import random
class Bot:
    def choose(self, view):
        return random.choice(["up", "down", "left", "right"])
"""
CLASS = [SEEKER] * 12 + [PLANNER] * 6 + [WALL_FOLLOWER] * 9 + [WANDERER] * 3


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def mark(checkout: Path, files: list[Path], races: int, cores: int) -> tuple[float, float, list]:
    """Wall time, processor time, and the table."""
    paths = [str(checkout / it) for it in ("shared", "server", "client")]
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    options = ["--races", str(races), "--seed", "1", "--json"]
    began, cpu_before = time.monotonic(), cpu_seconds()
    done = subprocess.run(
        [sys.executable, "-m", "mazerace_client", "arena", *files, *options],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([*paths, *sys.path])},
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        capture_output=True,
        check=True,
    )
    return time.monotonic() - began, cpu_seconds() - cpu_before, json.loads(done.stdout)["bots"]


def main(races: str = "100", other: str | None = None) -> None:
    trials = {"two cores": (ROOT, 2), "one core": (ROOT, 1)}
    if other:
        trials["other checkout"] = Path(other), 2
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"pupil{number}.py") for number in range(len(CLASS))]
        for file, source in zip(files, CLASS, strict=True):
            file.write_text(source, "utf-8")
        results = {
            name: mark(checkout, files, int(races), cores)
            for name, (checkout, cores) in trials.items()
        }
    our_wall, our_cpu, our_table = results["two cores"]
    assert our_table == results["one core"][2], "The results depend on the number of cores."
    print(f"{len(CLASS)} bots, {races} classic mazes. Each ratio is of two cores to that row.")
    for name, (wall, cpu, _) in results.items():
        print(
            f"{name:<15}{wall:6.1f} s ({our_wall / wall:.2f}), "
            f"{cpu:6.1f} s of CPU ({our_cpu / cpu:.2f})"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
