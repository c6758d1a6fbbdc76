"""What `mazerace database hide`, `strike` and `erase` do to everything that a server shows."""

import asyncio
import contextlib
import json
import sqlite3
import zlib

import pytest

from mazerace.racing.replay import disputes, read_replay
from mazerace_client.cli import run
from mazerace_server.options import Options
from mazerace_server.records.backend import RecordsError
from mazerace_server.records.worker import DatabaseWorker
from mazerace_server.serve import serving
from tests.support.network import Site
from tests.support.records import ADA_ID, ADA_KEY, BOB_KEY

NAME = "Xyzzy"


async def command(place, *words):
    assert await asyncio.to_thread(run, ["database", *words, "--database", str(place)]) == 0


async def after_a_round(site, key=ADA_KEY):
    """A public room in mid-cup, whose host has won a round and said something."""
    code = await site.room(rounds=3, public=True)
    ada, bob = await site.join(code, NAME, key=key), await site.join(code, "Bob", key=BOB_KEY)
    await ada.send("chat", text="hello")
    await ada.send("begin")
    for client in (ada, bob):
        await client.run(await client.next("start"))
    return code, bob, await bob.next("results")


async def shown(site, code, race):
    """By where it is found, everything that could name a player."""
    room = [f"rooms/{code}{it}" for it in ("", "/races", "/races.csv", "/table.csv")]
    paths = ["rooms", *room, f"races/{race}", f"races/{race}/replay", "boards/ratings"]
    bodies = {path: await (await site.http.get(f"/api/{path}")).text() for path in paths}
    watcher = await site.join(code, "Cy", watch=True)
    await watcher.send("ping")
    await watcher.next("pong")
    await watcher.socket.close()
    return bodies | {json.loads(frame)["type"]: frame for frame in watcher.frames}


def where_named(bodies):
    return {where for where, body in bodies.items() if NAME in body}


async def test_a_hidden_name_shows_nowhere_until_it_is_shown_again(place, start_site):
    site = await start_site(database=place)
    code, bob, results = await after_a_round(site)
    everywhere = where_named(await shown(site, code, results["race"]))
    assert len(everywhere) == 11
    await command(place, "hide", NAME.upper())
    bodies = await shown(site, code, results["race"])
    assert not where_named(bodies) and "Hidden name" in bodies["room"]
    assert disputes(read_replay(bodies[f"races/{results['race']}/replay"].encode())) == []
    assert (await bob.next("results"))["standings"][0]["name"] == "Hidden name"
    await command(place, "hide", NAME, "--undo")
    assert where_named(await shown(site, code, results["race"])) == everywhere


async def test_a_name_stays_hidden_while_the_database_is_away(site, tmp_path, monkeypatch):
    code, bob, results = await after_a_round(site)
    await command(tmp_path / "records.sqlite3", "hide", NAME)
    await bob.next("results")

    async def away(*_):
        raise RecordsError("It is away.")

    monkeypatch.setattr(DatabaseWorker, "read", away)
    bodies = await shown(site, code, results["race"])
    assert not where_named(bodies) and "Hidden name" in bodies[f"rooms/{code}/table.csv"]


@pytest.mark.parametrize(("key", "words"), [(ADA_KEY, [ADA_ID]), (None, [NAME, "--guests"])])
async def test_an_erased_name_shows_nowhere(place, start_site, key, words):
    site = await start_site(database=place)
    code, _, results = await after_a_round(site, key)
    await command(place, "erase", *words)
    bodies = await shown(site, code, results["race"])
    assert not where_named(bodies) and "Erased player" in bodies["room"]


async def test_an_erased_name_is_gone_from_the_files_and_from_rooms_that_are_closed(tmp_path):
    path = tmp_path / "records.sqlite3"
    options = Options(port=0, database=path, drain_seconds=0)
    async with serving(options) as server, Site(server.port) as site:
        await after_a_round(site)

    def stored():
        with contextlib.closing(sqlite3.connect(path)) as connection:
            (snapshot,) = connection.execute("SELECT snapshot FROM rooms").fetchone()
        files = b"".join(file.read_bytes() for file in tmp_path.glob("records.sqlite3*"))
        return [NAME.encode() in data for data in (files, zlib.decompress(snapshot))]

    async with serving(options):
        assert stored() == [True, True]
        await command(path, "erase", ADA_ID)
        assert stored() == [False, False]


async def test_a_struck_race_takes_its_points_and_wins_out_of_an_open_room(site, tmp_path):
    code, _, results = await after_a_round(site)
    await command(tmp_path / "records.sqlite3", "strike", results["race"])
    bodies = await shown(site, code, results["race"])
    assert f"{NAME},no,0,0" in bodies[f"rooms/{code}/table.csv"] and "results" not in bodies
    assert [it["wins"] for it in json.loads(bodies["room"])["players"]] == [0, 0, 0]
    assert json.loads(bodies[f"rooms/{code}/races"])["items"] == []
