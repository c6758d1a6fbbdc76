"""500 racers in one room, beside 50 in one and 504 in rooms of 8: python -m benchmarks.crowd

Needs Linux, two cores, Node 22 or newer, and `npm install` in benchmarks/load.
"""

import contextlib
import csv
import io
import json
import os
import statistics
import subprocess
import tempfile
import threading
import urllib.request
from pathlib import Path
from typing import Any

from benchmarks.server import LOAD
from mazerace.racing.replay import disputes, read_replay
from tests.support.processes import server_process

ROUNDS = 3


def race(racers: int, room: int) -> dict[str, Any]:
    """Only rooms of 8 need the limits on one address lifted. Then the server is killed."""
    lifted = ["--max-per-address", 0] if room == 8 else []
    with tempfile.TemporaryDirectory() as home:
        with server_process(*lifted, MAZERACE_HOME=home) as server:
            # The server would stop once its log had filled the pipe.
            threading.Thread(target=server.stderr.read, daemon=True).start()
            for thread in Path(f"/proc/{server.pid}/task").iterdir():
                with contextlib.suppress(ProcessLookupError):
                    os.sched_setaffinity(int(thread.name), {0})
            numbers = map(str, (server.port, server.pid, racers, room))
            command = ["taskset", "-c", "1", "node", "crowd.js", *numbers]
            figures: dict[str, Any] = json.loads(subprocess.check_output(command, cwd=LOAD))
            server.kill()
        if room > 8:
            with server_process(port=server.port, MAZERACE_HOME=home) as again:
                figures |= what_survived(again.port, figures["code"], figures["race"])
    print({name: it for name, it in figures.items() if name not in ("code", "race")}, flush=True)
    return figures


def what_survived(port: int, code: str, race_id: str) -> dict[str, int]:
    def fetch(path: str) -> bytes:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:{port}/api/{path}") as reply:
            return bytes(reply.read())

    replay = read_replay(fetch(f"races/{race_id}/replay"))
    rows = csv.DictReader(io.StringIO(fetch(f"rooms/{code}/players.csv").decode("utf-8-sig")))
    return {
        "runs_in_replay": len(replay.runs),
        "disputes": len(disputes(replay)),
        "with_points_after_kill": sum(int(row["total"]) > 0 for row in rows),
    }


def main() -> None:
    runs = [(race(500, 500), race(504, 8), race(50, 50)) for _ in range(ROUNDS)]
    for figure, peer, words in (("cpu_us_per_step", 1, "rooms of 8"), ("kb_per_racer", 2, "50")):
        crowd, other = (statistics.median(run[side][figure] for run in runs) for side in (0, peer))
        print(f"median {figure}: {crowd} against {other} with {words}, ratio {crowd / other:.2f}")


if __name__ == "__main__":
    main()
