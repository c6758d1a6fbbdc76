"""Results, daily tries and rooms while the database is locked."""

import asyncio
import contextlib
import os
import shutil
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from mazerace_client.cli import run
from mazerace_server.cluster.lease import Lease
from mazerace_server.cluster.room_store import RoomStore
from mazerace_server.options import Options
from mazerace_server.records import sqlite
from mazerace_server.records.database import Database
from mazerace_server.serve import serving
from tests.support.mazes import corridor, walk
from tests.support.network import QUICK, Site
from tests.support.records import ADA_ID, ADA_KEY, BOB_KEY

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.1)
    return tmp_path / "records.sqlite3"


@contextlib.contextmanager
def locked(path):
    with contextlib.closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        yield


async def races_of_ada(site):
    return [it["race"] for it in (await site.ask(f"/api/players/{ADA_ID}/races"))[1]["items"]]


async def run_daily(site, code, client):
    """Returns whether the player was last told that it counts, and the results."""
    await client.send("ready")
    await client.next("start")
    told = next(frame for frame in reversed(client.frames) if '"type":"daily"' in frame)
    race = site.rooms[code].room.cycle.referee.race
    walk(race, client.id, race.course.route)
    await client.send("skip")
    return '"counts":true' in told, await client.next("results")


async def test_a_result_waits_and_is_stored_once_with_its_ratings(path, start_site):
    site = await start_site()
    code = await site.room()
    ada, bob = await site.join(code, key=ADA_KEY), await site.join(code, "Bob", key=BOB_KEY)
    await ada.send("begin")
    start = await ada.next("start")
    await bob.socket.close()
    with locked(path):
        await ada.run(start)
        results = await ada.next("results", saved=False, waiting=True)
        listed = (await site.ask(f"/api/rooms/{code}/races"))[1]["items"]
        assert [it["race"] for it in listed] == [results["race"]]
    saved = await ada.next("saved", race=results["race"])
    await ada.next("notice", code="saved")
    assert saved["outcomes"][0]["rating_change"] > 0 and saved["outcomes"][0]["personal_best"]
    assert await races_of_ada(site) == [results["race"]]
    assert not os.listdir(f"{path}-waiting")  # noqa: PTH208


async def test_waiting_results_and_their_cup_outlast_a_stop(path, start_site, tmp_path):
    with contextlib.ExitStack() as lock:
        options = Options(port=0, database=path, drain_seconds=0)
        async with serving(options) as server, Site(server.port) as first:
            code = await first.room(maze=corridor(4), rounds=3)
            ada, races = await first.join(code, key=ADA_KEY), []
            lock.enter_context(locked(path))
            for _ in range(2):
                ada.seq = 0
                races.append((await ada.race_alone())["race"])
    # As if the process had died between saving the races and removing their files.
    shutil.copytree(f"{path}-waiting", tmp_path / "copy")
    async with serving(replace(options, port=server.port)):
        shutil.copytree(tmp_path / "copy", f"{path}-waiting", dirs_exist_ok=True)
    site = await start_site()
    assert await races_of_ada(site) == races[::-1]
    results = await (await site.join(code, key=ADA_KEY)).next("results")
    assert results["saved"] and results["cup"]["table"][0]["points"] == 20


async def test_a_result_left_waiting_by_this_release_is_saved_by_any_later_one(path, start_site):
    path.with_name("records.sqlite3-waiting").mkdir()
    shutil.copy(FIXTURES / "waiting-race.json", f"{path}-waiting")
    assert len(await races_of_ada(await start_site())) == 1


async def test_past_the_limit_a_result_is_lost_and_its_players_are_told(path, start_site):
    site = await start_site({"races_waiting": 1})
    ada = await site.join(await site.room(), key=ADA_KEY)
    with locked(path):
        first = await ada.race_alone()
        ada.seq = 0
        assert not (await ada.race_alone())["waiting"]
        await ada.next("notice", code="not_saved")
    await ada.next("saved")
    assert await races_of_ada(site) == [first["race"]]


async def test_a_daily_try_that_was_promised_counts_once_with_its_streak(path, start_site):
    site = await start_site()
    code, other = await site.room(daily=True), await site.room(daily=True)
    ada, again = await site.join(code, key=ADA_KEY), await site.join(other, key=ADA_KEY)
    for tab in (ada, again):
        await tab.next("daily", counts=True)
    with locked(path):
        counts, results = await run_daily(site, code, ada)
        assert counts and not (await run_daily(site, other, again))[0]
    assert (await ada.next("saved"))["share"].endswith("streak 1")
    assert (await again.next("saved"))["outcomes"][0]["streak"] is None
    board = (await site.ask("/api/boards/daily"))[1]["items"]
    assert [it["race"] for it in board] == [results["race"]]


async def test_a_daily_run_that_was_announced_as_practice_is_practice(path, start_site, tmp_path):
    site = await start_site()
    code = await site.room(daily=True)
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other_program:
        other_program.execute("ALTER TABLE daily_starts RENAME TO away")
        ada = await site.join(code, key=ADA_KEY)
        await ada.next("daily", counts=False)
        other_program.execute("ALTER TABLE away RENAME TO daily_starts")
    counts, results = await run_daily(site, code, ada)
    assert not counts and results["saved"] and results["outcomes"][0]["streak"] is None
    await ada.next("daily", counts=True)


async def test_a_permanent_room_is_refused_unless_it_is_stored(path, start_site):
    site = await start_site()
    with locked(path):
        status, _ = await site.ask("/api/rooms", QUICK | {"permanent_for": ADA_KEY})
        assert status == 503 and not site.rooms
        assert await site.room() in site.rooms


@pytest.mark.parametrize(("owner", "method"), [(Lease, "renew"), (RoomStore, "flush")])
async def test_a_background_task_that_fails_shows_in_the_health_check_and_recovers(
    start_site, monkeypatch, owner, method
):
    site = await start_site({"renew_every_seconds": 0.1})

    async def health_becomes(status):
        async with asyncio.timeout(20):
            while (await site.ask("/healthz"))[0] != status:  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    with monkeypatch.context() as patch:
        patch.setattr(owner, method, lambda _: 1 / 0)
        await health_becomes(503)
    await health_becomes(200)


def test_erasing_reaches_a_result_that_is_waiting(path):
    Database(path).close()
    (folder := path.with_name("records.sqlite3-waiting")).mkdir()
    shutil.copy(FIXTURES / "waiting-race.json", folder)
    assert run(["database", "erase", ADA_ID, "--database", str(path)]) == 0
    with contextlib.closing(sqlite3.connect(path)) as connection:
        assert connection.execute("SELECT name FROM results").fetchall() == [("Erased player",)]
    assert not list(folder.iterdir())
