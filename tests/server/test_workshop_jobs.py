import asyncio
import json
import signal

import pytest

from mazerace import generate
from mazerace.files import read_maze
from mazerace.maze_data import MazeData
from mazerace.wire.codec import encode
from mazerace_server.workshop.worker import WorkshopWorker
from tests.support.network import PATIENCE, eventually
from tests.support.processes import posix_only

pytestmark = posix_only

SHEETS = {"width": 53, "height": 53, "difficulty": "hard", "sheets": {"count": 100}}


@pytest.fixture
def workers(monkeypatch):
    made, make = [], WorkshopWorker.__init__
    monkeypatch.setattr(
        WorkshopWorker, "__init__", lambda it, *rest: made.append(it) or make(it, *rest)
    )
    return made


async def paused_worker(site, workers):
    """Its process gets no processor time, as on a very busy machine, until it is continued."""
    await site.ask("/api/mazes/generate", {})
    workers[0]._process.send_signal(signal.SIGSTOP)
    return workers[0], workers[0]._process


async def queued(site, worker):
    waiting = worker._waiting
    asking = asyncio.create_task(site.ask("/api/mazes/generate", {}))
    await eventually(lambda: worker._waiting > waiting)
    return asking


async def test_a_job_whose_caller_has_left_is_ended_and_the_next_one_runs(workers, site):
    worker, process = await paused_worker(site, workers)
    leaving, staying = await queued(site, worker), await queued(site, worker)
    leaving.cancel()
    assert (await asyncio.wait_for(staying, PATIENCE))[0] == 200
    assert process.poll() == -signal.SIGKILL


async def test_a_waiting_job_is_dropped_without_harm_to_the_one_that_runs(workers, site):
    worker, process = await paused_worker(site, workers)
    staying, leaving = await queued(site, worker), await queued(site, worker)
    leaving.cancel()
    await eventually(lambda: worker._waiting == 1)
    process.send_signal(signal.SIGCONT)
    assert (await staying)[0] == 200 and worker._process is process


async def test_a_qr_code_does_not_wait_for_a_job(workers, site):
    code, (worker, process) = await site.room(), await paused_worker(site, workers)
    job = await queued(site, worker)
    path = f"/api/rooms/{code}/qr.svg?invite={site.url}/rooms/{code}"
    async with asyncio.timeout(PATIENCE), site.http.get(path) as reply:
        assert reply.status == 200 and "<svg" in await reply.text()
    process.send_signal(signal.SIGCONT)
    assert (await job)[0] == 200


async def test_time_spent_waiting_for_the_processor_does_not_count(workers, start_site):
    site = await start_site(limits={"job_seconds": 0.5})
    worker, process = await paused_worker(site, workers)
    job = await queued(site, worker)
    await asyncio.sleep(0.7)
    process.send_signal(signal.SIGCONT)
    assert (await job)[0] == 200


async def test_a_job_that_uses_too_much_of_the_processor_is_ended(start_site):
    site = await start_site(limits={"job_seconds": 0.001})
    assert "gave up" in (await site.ask("/api/mazes/sheets", SHEETS))[1]["message"]


async def test_a_job_that_is_stuck_is_ended_by_the_clock(workers, site, monkeypatch):
    _, process = await paused_worker(site, workers)
    monkeypatch.setattr("mazerace_server.workshop.worker._WALL_CLOCK_SECONDS", 0.01)
    assert (await site.ask("/api/mazes/generate", {}))[1]["code"] == "server_full"
    await eventually(lambda: process.poll() is not None)


async def test_a_maze_is_written_as_json(site):
    body = encode(MazeData.of(maze := generate(21, 15, seed=1, checkpoints=2)))
    async with site.http.post("/api/mazes/write?format=json", data=body) as reply:
        data = await reply.read()
    assert json.loads(data) == json.loads(body) and read_maze(data) == maze
