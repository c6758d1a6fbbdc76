"""What the terminal client costs, and how soon it answers (Linux).

python -m benchmarks.terminal [PEER]

PEER is a checkout of another release. It is measured too, turn about with this one.
"""

import json
import os
import statistics
import sys
import tempfile
import time
import urllib.request
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

import pyte

from mazerace import generate, shortest_path
from tests.support.mazes import directions
from tests.support.processes import Terminal, server_process

STEPS, PACE, SEED, LAUNCHES = 150, 15, 1, 7
# A little slower than the pace, so that no key waits for its step to be due.
KEY_GAP = 1.02 / PACE
SMALL, LARGE = (80, 24), (200, 50)
CASES = (
    (SMALL, 39, 21, None),
    (SMALL, 61, 41, None),
    (SMALL, 201, 201, None),
    (SMALL, 39, 21, 5),
    (LARGE, 39, 21, None),
    (LARGE, 201, 201, None),
    (LARGE, 39, 21, 5),
)


Build = dict[str, str]
"""The environment in which the command runs a certain checkout."""


class Cost(NamedTuple):
    cpu_ms: float
    written: float
    waits_ms: list[float]


def build_of(checkout: Path, scratch: Path) -> Build:
    """With its bytecode kept, as in an installed copy."""
    parts = (checkout.resolve() / it for it in ("shared", "server", "client"))
    return {
        "PYTHONPATH": os.pathsep.join(map(str, parts)),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(scratch / "bytecode"),
        "MAZERACE_HOME": tempfile.mkdtemp(dir=scratch),
    }


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def times_of_moves(terminal: Terminal, size: tuple[int, int]) -> list[float]:
    """When each piece of output came that drew the racer in a new place."""
    screen = pyte.Screen(*size)
    stream, shown, times = pyte.ByteStream(screen), set(), []
    for at, data in terminal.arrivals:
        stream.feed(data)
        lines = screen.buffer.items()
        drawn = {(y, x) for y, line in lines for x, char in line.items() if char.data == "@"}
        if drawn - shown:
            times.append(at)
        shown = drawn
    return times


def cost_of_a_step(
    build: Build, port: int, size: tuple[int, int], width: int, height: int, fog: int | None
) -> Cost:
    """Along the shortest path, at nearly full pace."""
    settings = {"width": width, "height": height, "algorithm": "backtracker", "countdown": 0}
    maze = generate(width, height, "backtracker", SEED)
    if fog:  # In fog the server takes no seed, so it is given the maze.
        own = {"rows": maze.rows(), "start": maze.start, "goal": maze.goal}
        settings = {"maze": own, "fog": fog, "countdown": 0}
    else:
        settings["seed"] = SEED
    server = f"http://127.0.0.1:{port}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    code = json.load(direct.open(f"{server}/api/rooms", json.dumps(settings).encode()))["code"]
    route = directions(shortest_path(maze))[:-1][:STEPS]
    with Terminal(
        "join", f"{server}/rooms/{code}", "--steps", "--name", "Ada", size=size, **build
    ) as terminal:
        terminal.wait_for("Racers 1/8")
        terminal.type("\r")
        terminal.wait_for("hints left")
        terminal.read(0.5)
        cpu, written, pressed = cpu_seconds(terminal.process.pid), len(terminal.output), []
        for direction in route:
            pressed.append(time.monotonic())
            terminal.type(direction)
            terminal.record(KEY_GAP)
        cpu, written = cpu_seconds(terminal.process.pid) - cpu, len(terminal.output) - written
        terminal.read(0.5)
    moved = times_of_moves(terminal, size)
    waits_ms = [1000 * (moved[bisect_right(moved, at)] - at) for at in pressed]
    return Cost(1000 * cpu / len(route), written / len(route), waits_ms)


def launch(build: Build) -> tuple[float, float]:
    """The seconds from the command to the countdown: by the clock, and of CPU."""
    began = time.monotonic()
    with Terminal("play", **build) as terminal:
        while b"You are " not in terminal.output:
            assert terminal.process.poll() is None, terminal.output
            terminal.record(0.005)
        return time.monotonic() - began, cpu_seconds(terminal.process.pid)


def report_launches(builds: dict[str, Build]) -> None:
    # The first launch compiles the bytecode and makes the database.
    _, *turns = ([launch(it) for it in builds.values()] for _ in range(1 + LAUNCHES))
    for name, launches in zip(builds, zip(*turns, strict=True), strict=True):
        seconds, cpu = map(statistics.median, zip(*launches, strict=True))
        print(f"{name}: `mazerace play` reaches the countdown in {seconds:.2f} s, {cpu:.2f} of CPU")


def report_steps(builds: dict[str, Build]) -> None:
    for size, width, height, fog in CASES:
        print(f"{size[0]}×{size[1]} terminal, {width}×{height} maze{' in fog' * bool(fog)}")
        for name, build in builds.items():
            with server_process("--host", "127.0.0.1", **build) as server:
                cost = cost_of_a_step(build, server.port, size, width, height, fog)
            twentieths = statistics.quantiles(cost.waits_ms, n=20)
            print(
                f"  {name}: {cost.cpu_ms:.1f} ms of CPU and {cost.written:.0f} bytes a step; "
                f"key to screen {twentieths[9]:.0f} ms, p95 {twentieths[18]:.0f} ms"
            )


def main() -> None:
    checkouts = {"this": Path(__file__).parent.parent} | {it: Path(it) for it in sys.argv[1:]}
    with tempfile.TemporaryDirectory() as scratch:
        builds = {name: build_of(it, Path(scratch)) for name, it in checkouts.items()}
        report_launches(builds)
        report_steps(builds)


if __name__ == "__main__":
    main()
