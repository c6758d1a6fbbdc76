"""The terminal client's cost of a step, by maze size (Linux): python -m benchmarks.terminal"""

import json
import os
import tempfile
import urllib.request
from pathlib import Path

from mazerace import generate, shortest_path
from tests.support.mazes import directions
from tests.support.processes import Terminal, server_process

STEPS, PACE, SEED = 150, 15, 1


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def cost_of_a_step(port: int, width: int, height: int) -> tuple[float, float]:
    """Milliseconds of CPU and bytes to the terminal, along the shortest path at full pace."""
    settings = {
        "width": width,
        "height": height,
        "algorithm": "backtracker",
        "seed": SEED,
        "countdown": 0,
    }
    server = f"http://127.0.0.1:{port}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    code = json.load(direct.open(f"{server}/api/rooms", json.dumps(settings).encode()))["code"]
    route = directions(shortest_path(generate(width, height, "backtracker", SEED)))[:-1][:STEPS]
    with Terminal("join", f"{server}/rooms/{code}", "--steps") as terminal:
        terminal.wait_for("Racers 1/8")
        terminal.type("\r")
        terminal.wait_for("hints left")
        terminal.read(0.5)
        cpu, written = cpu_seconds(terminal.process.pid), len(terminal.output)
        for direction in route:
            terminal.type(direction)
            terminal.read(1 / PACE)
        cpu, written = cpu_seconds(terminal.process.pid) - cpu, len(terminal.output) - written
    return 1000 * cpu / len(route), written / len(route)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["MAZERACE_HOME"] = home
        with server_process() as server:
            costs = {
                size: cost_of_a_step(server.port, *size)
                for size in ((39, 21), (61, 41), (201, 201))
            }
    least_cpu, least_bytes = costs[39, 21]
    for (width, height), (cpu_ms, written) in costs.items():
        ratios = f"ratios {cpu_ms / least_cpu:.2f} and {written / least_bytes:.2f}"
        print(f"{width}×{height}: {cpu_ms:.1f} ms of CPU and {written:.0f} bytes a step; {ratios}")


if __name__ == "__main__":
    main()
