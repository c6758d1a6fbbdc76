"""What the terminal client costs, and how soon it answers (Linux): python -m benchmarks.terminal"""

import json
import os
import statistics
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

STEPS, PACE, SEED, LAUNCHES = 150, 15, 1, 5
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


class Cost(NamedTuple):
    cpu_ms: float
    written: float
    waits_ms: list[float]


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
    port: int, size: tuple[int, int], width: int, height: int, fog: int | None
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
        "join", f"{server}/rooms/{code}", "--steps", "--name", "Ada", size=size
    ) as terminal:
        terminal.wait_for("Racers 1/8")
        terminal.type("\r")
        terminal.wait_for("hints left")
        terminal.read(0.5)
        cpu, written, pressed = cpu_seconds(terminal.process.pid), len(terminal.output), []
        for direction in route:
            pressed.append(time.monotonic())
            terminal.type(direction)
            terminal.read(KEY_GAP)
        cpu, written = cpu_seconds(terminal.process.pid) - cpu, len(terminal.output) - written
        terminal.read(0.5)
    moved = times_of_moves(terminal, size)
    waits_ms = [1000 * (moved[bisect_right(moved, at)] - at) for at in pressed]
    return Cost(1000 * cpu / len(route), written / len(route), waits_ms)


def seconds_to_countdown() -> float:
    began = time.monotonic()
    with Terminal("play") as terminal:
        terminal.wait_for("Starting in")
        return time.monotonic() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["MAZERACE_HOME"] = home
        with server_process("--host", "127.0.0.1") as server:
            for size, width, height, fog in CASES:
                cost = cost_of_a_step(server.port, size, width, height, fog)
                twentieths = statistics.quantiles(cost.waits_ms, n=20)
                print(
                    f"{size[0]}×{size[1]} terminal, {width}×{height} maze{' in fog' * bool(fog)}: "
                    f"{cost.cpu_ms:.1f} ms of CPU and {cost.written:.0f} bytes a step; "
                    f"key to screen {twentieths[9]:.0f} ms, p95 {twentieths[18]:.0f} ms"
                )
        launch = statistics.median(seconds_to_countdown() for _ in range(LAUNCHES))
        print(f"`mazerace play` reaches the countdown in {launch:.2f} s")


if __name__ == "__main__":
    main()
