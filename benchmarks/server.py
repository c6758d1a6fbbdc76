"""Load, beside Colyseus: python -m benchmarks.server [WHICH]

WHICH is compare, room, giants, pieces, fog, bots, passed or capacity.
Needs Linux, two cores, Node 22 or newer, and `npm install` in benchmarks/load.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from mazerace_server.options import Options
from tests.support.processes import server_process

LOAD = Path(__file__).parent / "load"
SECONDS, PORT = "8", "9102"
FIGURES = ("cpu_us_per_step", "p99_ms", "kib_per_racer", "steps_per_s")
GIANTS = (
    {"width": 201, "height": 201, "checkpoints": 6},
    {"width": 51, "height": 51, "loops": 0.3, "doors": 3, "portals": 4, "gates": 12},
)
SERVERS = {
    "colyseus": ["node", "peer.js", PORT],
    "mazerace": [
        sys.executable,
        "-m",
        "mazerace_client",
        "serve",
        "--port",
        PORT,
        "--max-per-address",
        "0",
    ],
}
SERVERS["dashes"] = SERVERS["mazerace"]


def drive(kind: str, racers: int, **environment: str) -> dict[str, float]:
    command = [
        "taskset",
        "-c",
        "1",
        "node",
        "drive.js",
        kind,
        str(racers),
        SECONDS,
        PORT,
        *SERVERS[kind],
    ]
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "MAZERACE_HOME": home, **environment}
        line = subprocess.check_output(command, cwd=LOAD, env=environment, text=True)
    print(line, end="", flush=True)
    figures: dict[str, float] = json.loads(line)
    return figures


def compare(racers: int, rounds: int, **environment: str) -> None:
    runs = [{kind: drive(kind, racers, **environment) for kind in SERVERS} for _ in range(rounds)]
    for figure in FIGURES:
        peer, ours, dashes = (statistics.median(run[it][figure] for run in runs) for it in SERVERS)
        print(f"median {figure}: {ours} against {peer}, ratio {ours / peer:.2f}")
        print(
            f"  in dashes {dashes}: {dashes / ours:.2f} of ours, {dashes / peer:.2f} of the peer's"
        )


def contrast(base: Callable[[], dict[str, float]], other: Callable[[], dict[str, float]]) -> None:
    runs = [(base(), other()) for _ in range(3)]
    cheap, dear = (
        statistics.median(run[side]["cpu_us_per_step"] for run in runs) for side in (0, 1)
    )
    print(f"median cpu_us_per_step: {dear} against {cheap}, ratio {dear / cheap:.2f}")


def passed_on(racers: int) -> dict[str, float]:
    """The cost to the server in between. The owner shares its core."""
    with (
        tempfile.TemporaryDirectory() as home,
        server_process("--max-per-address", 0, MAZERACE_HOME=home) as owner,
    ):
        os.sched_setaffinity(owner.pid, {0})
        return drive("mazerace", racers, OWNER=str(owner.port), MAZERACE_HOME=home)


def capacity() -> None:
    """More and more racers in dashes, until p99 passes 100 ms in two runs of three."""
    for racers in range(2000, 5001, 500):
        p99s = [drive("dashes", racers)["p99_ms"] for _ in range(2)]
        if min(p99s) < 100 <= max(p99s):
            p99s.append(drive("dashes", racers)["p99_ms"])
        if statistics.median(p99s) >= 100:
            return


def main(which: str = "compare") -> None:
    match which:
        case "compare":
            compare(600, rounds=5)
        case "room":
            compare(64, rounds=1, ROOM="64")
        case "giants":
            drive("mazerace", 504)
            for giant in GIANTS:
                drive("mazerace", 504, GIANTS=json.dumps({"difficulty": "hard"} | giant))
        case "pieces":
            race = partial(drive, "mazerace", 504)
            contrast(race, partial(race, PIECES="1"))
        case "fog":
            race = partial(drive, "mazerace", Options.max_per_address, ROOM="50")
            contrast(race, partial(race, FOG="1"))
        case "bots":
            contrast(partial(drive, "mazerace", 504), partial(drive, "mazerace", 63, BOTS="1"))
        case "passed":
            contrast(partial(drive, "mazerace", 504), partial(passed_on, 504))
        case "capacity":
            capacity()
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
