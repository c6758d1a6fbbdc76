"""Servers that share a database, in this process, on SQLite and on PostgreSQL."""

import asyncio
import contextlib
import zlib

import pytest
import sqlalchemy as sa
from websockets.exceptions import ConnectionClosed, InvalidStatus

from mazerace.wire.codes import ErrorCode
from mazerace_client.core.network.api import Api
from mazerace_server.cluster.lease import Lease
from mazerace_server.metrics import Metrics
from mazerace_server.options import Limits, Options
from mazerace_server.records import rooms, schema
from mazerace_server.records.database import Database
from mazerace_server.records.rooms import NotOurs, RoomClaim, RoomRow, RoomWrite
from mazerace_server.records.worker import DatabaseWorker
from mazerace_server.refused import Refused
from mazerace_server.room import room as room_module
from mazerace_server.serve import serving
from mazerace_server.web.directory import Directory
from tests.support.mazes import corridor
from tests.support.network import QUICK, Site, eventually
from tests.support.postgres import PASSWORD, needs_postgres

KEY = "the key of the maker"


def run_sql(place, statement):
    with contextlib.closing(Database(place)) as database, database.writing() as connection:
        result = connection.execute(statement)
        return result.all() if result.returns_rows else None


@contextlib.asynccontextmanager
async def passing_site(place):
    """A server that stops, as on SIGTERM, when the block ends. Its clients outlast it."""
    async with serving(Options(port=0, database=place, drain_seconds=0)) as server:
        yield server


async def test_any_server_answers_for_any_room(place, start_site):
    owner, other = await start_site(database=place), await start_site(database=place)
    code = await owner.settled_room(public=True)
    ada = await other.join(code.lower(), key=KEY)
    results = await ada.race_alone()
    assert results["saved"] and code not in other.rooms and await other.metric("passed_on") == 1
    assert await other.ask(f"/api/rooms/{code}") == await owner.ask(f"/api/rooms/{code}")
    assert (await other.ask(f"/api/rooms/{code}/races"))[1]["items"][0]["race"] == results["race"]
    assert (await other.ask("/api/quick-race", {}))[1] == {"code": code}
    assert [it["code"] for it in (await other.ask("/api/rooms"))[1]] == [code]
    for path in (f"/rooms/{code}", f"/api/players/{'a' * 24}/daily", "/api/boards/ratings"):
        async with other.http.get(path) as reply:
            assert reply.status == 200
    assert (
        (await other.ask("/api/rooms/AAAAAA"))[0] == (await other.ask("/api/races/%00"))[0] == 404
    )
    await ada.socket.close()
    await eventually(lambda: not owner.rooms[code].room.roster.by_id)
    await eventually(lambda: other.server.limiter.connections == 0)


async def test_a_passed_socket_counts_against_its_client_and_the_header_cannot_be_forged(
    start_site,
):
    owner = await start_site(max_per_address=2)
    other = await start_site(trusted_proxies=("127.0.0.1",))
    code = await owner.settled_room()

    def connect(address):
        return other.connect(code, additional_headers={"X-Forwarded-For": address})

    for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2", "192.0.2.2"):
        await connect(address)
    with pytest.raises(InvalidStatus, match="429"):
        await connect("192.0.2.1")
    forged = {"Mazerace-Passed-On": f"{'0' * 32} 192.0.2.3"}
    assert (await owner.ask(f"/api/rooms/{code}", headers=forged))[0] == 503


async def test_a_round_trip_is_timed_through_the_server_that_passes_it_on(start_site):
    owner, other = await start_site(), await start_site()
    code, proxy = await owner.settled_room(), await other.proxy(delay=0.05)
    ada = await other.join(code, port=proxy.port)
    seat = owner.rooms[code].room.roster.by_id[ada.id]
    await eventually(lambda: seat.ping_ms)
    assert seat.ping_ms >= 100


async def test_a_server_that_stops_hands_its_rooms_over_whole(place, start_site):
    heir = await start_site(database=place)
    async with passing_site(place) as server:
        first = await heir.enter_async_context(Site(server.port))
        code = await first.room(maze=corridor(4), rounds=2)
        ada = await first.join(code)
        one = await ada.race_alone()
    assert await ada.close_code() == 1012
    back = await heir.join(code, token=ada.token)
    assert back.id == ada.id and (await back.next("results"))["cup"] == one["cup"]
    two = await back.race_alone()
    assert two["maze"] == one["maze"] and two["cup"]["table"][0]["points"] == 20
    listed = (await heir.ask(f"/api/rooms/{code}/races"))[1]["items"]
    assert [(it["race"], it["round"]) for it in listed] == [(two["race"], 2), (one["race"], 1)]
    assert await heir.metric("takeovers_total") == await heir.metric("rooms_owned") == 1


async def test_of_servers_that_claim_a_room_at_once_one_gets_it(place, start_site):
    async with passing_site(place) as server, Site(server.port) as first:
        code = await first.room()
    sites = [await start_site(database=place) for _ in range(3)]
    players = await asyncio.gather(*(site.join(code) for site in sites * 2))
    assert sorted(player.id for player in players) == [1, 2, 3, 4, 5, 6]
    assert sum(code in site.rooms for site in sites) == 1


async def test_a_race_in_a_room_that_was_taken_over_is_neither_saved_nor_announced(
    place, start_site
):
    site = await start_site({"renew_every_seconds": 600}, database=place)
    ada = await site.join(await site.room())
    await ada.send("ready")
    start = await ada.next("start")
    await asyncio.sleep(0.3)
    run_sql(place, sa.update(schema.rooms).values(epoch=2, snapshot=b"the new owner's"))
    with contextlib.suppress(ConnectionClosed):
        await ada.run(start)
    assert await ada.close_code() == 1012 and '"type":"results"' not in "".join(ada.frames)
    assert run_sql(place, sa.select(schema.rooms.c.snapshot)) == [(b"the new owner's",)]
    assert run_sql(place, sa.select(schema.races)) == []


def test_a_former_owner_cannot_revive_a_room_that_has_ended(place):
    row, first, second = (
        RoomRow(b"{}", None, False, False),
        RoomClaim("A", "x", 1),
        RoomClaim("A", "y", 2),
    )
    with contextlib.closing(Database(place)) as database, database.writing() as connection:
        RoomWrite(first, row, is_first=True).apply(connection)
        rooms.take(connection, second)
        with pytest.raises(NotOurs):
            RoomWrite(first, row, is_first=True).apply(connection)
        RoomWrite(second, None).apply(connection)
        with pytest.raises(NotOurs):
            RoomWrite(first, row).apply(connection)


@pytest.mark.parametrize("damage", [b"\0", zlib.compress(b'{"version": 1}')])
async def test_a_damaged_snapshot_is_kept_and_affects_only_its_own_room(
    start_site, tmp_path, caplog, damage
):
    async with passing_site(place := tmp_path / "records.sqlite3") as old, Site(old.port) as first:
        bad, good = await first.room(permanent_for=KEY), await first.room()
    is_bad = schema.rooms.c.code == bad
    run_sql(place, sa.update(schema.rooms).where(is_bad).values(snapshot=damage))
    site = await start_site()
    assert [(await site.ask(f"/api/rooms/{it}"))[0] for it in (bad, good)] == [503, 200]
    assert f"room {bad}: its snapshot can't" in caplog.text and "Traceback" not in caplog.text
    assert run_sql(place, sa.select(schema.rooms.c.snapshot).where(is_bad)) == [(damage,)]


async def test_a_snapshot_from_a_later_release_is_left_for_it(start_site, tmp_path):
    async with passing_site(place := tmp_path / "records.sqlite3") as old, Site(old.port) as first:
        code = await first.room()
    run_sql(place, sa.update(schema.rooms).values(snapshot=zlib.compress(b'{"version": 99}')))
    assert (await (await start_site()).ask(f"/api/rooms/{code}"))[0] == 503
    assert run_sql(place, sa.select(schema.rooms.c.owner)) == [(None,)]


async def test_a_room_that_a_bug_ended_opens_again_as_it_was_last_stored(site):
    code = await site.room(permanent_for=KEY, hints=7)
    site.rooms[code].run(lambda now: 1 / 0)
    assert code not in site.rooms
    assert (await site.ask(f"/api/rooms/{code}"))[1]["settings"]["hints"] == 7


async def test_the_owner_can_close_a_permanent_room_for_good(site):
    code = await site.room(permanent_for=KEY)
    bob, ada = await site.join(code, "Bob"), await site.join(code, key=KEY)
    await ada.send("close_room")
    await bob.next("error", code="closed", fatal=True)
    assert (await site.ask(f"/api/rooms/{code}"))[0] == 404


async def test_play_and_host_store_no_rooms(start_site, tmp_path):
    site = await start_site(stores_rooms=False)
    assert (await (await site.join(await site.room())).race_alone())["saved"]
    assert (await site.ask("/api/rooms", {"permanent_for": KEY}))[0] == 400
    for table in (schema.rooms, schema.servers):
        assert run_sql(tmp_path / "records.sqlite3", sa.select(table)) == []


async def test_an_empty_room_is_kept_if_it_is_permanent_or_somebody_has_joined_it(
    place, start_site, monkeypatch
):
    monkeypatch.setattr(room_module, "EMPTY_FOR", 0.5)
    site = await start_site(database=place, max_permanent_rooms=1)
    codes = [await site.room(permanent_for=KEY), await site.room(), await site.room()]
    await (await site.join(codes[-1])).socket.close()
    assert (await site.ask("/api/rooms", QUICK | {"permanent_for": KEY}))[0] == 503
    await eventually(lambda: not site.rooms)
    assert [(await site.ask(f"/api/rooms/{it}"))[0] for it in codes] == [200, 404, 200]


@pytest.mark.parametrize(
    ("checks", "seconds_apart", "left"),
    [(6, 600, "AB"), (7, 600, "A"), (1, 91 * 86400, "AB"), (9, -600, "AB")],
)
def test_only_time_that_a_server_has_watched_pass_counts_as_disuse(
    place, monkeypatch, caplog, checks, seconds_apart, left
):
    monkeypatch.setattr(rooms, "clock", lambda _: now)
    with contextlib.closing(Database(place)) as database, database.writing() as connection:
        now = 1e9
        for code in "AB":
            row = RoomRow(b"", None, False, is_permanent=code == "A")
            RoomWrite(RoomClaim(code, "gone", 1), row, is_first=True).apply(connection)
        for _ in range(checks):
            now += seconds_apart
            rooms.remove_unused(connection)
        assert rooms.owned_by(connection, "gone") == set(left)
        assert ("has moved 91 days" in caplog.text) == (checks == 1)
        connection.execute(sa.update(schema.rooms).values(unused_seconds=90 * 86400 + 1))
        rooms.remove_unused(connection)
        assert not rooms.owned_by(connection, "gone") and "room A: removed" in caplog.text


@needs_postgres
async def test_races_go_on_while_the_database_is_away(postgres, start_site, caplog):
    limits = {"renew_every_seconds": 0.5, "lease_seconds": 2}
    owner, other = [await start_site(limits, database=postgres.url) for _ in range(2)]
    code = await owner.room(rounds=3)
    ada = await owner.join(code)
    await asyncio.to_thread(postgres.crash)
    assert not (await ada.race_alone())["saved"]
    await ada.next("notice", code="save_waiting")
    made_meanwhile = await owner.room()
    assert (await other.ask(f"/api/rooms/{code}"))[0] == 503
    await asyncio.sleep(limits["lease_seconds"])

    await asyncio.to_thread(postgres.start)
    async with asyncio.timeout(20):
        for wanted in (code, made_meanwhile):
            while (await other.ask(f"/api/rooms/{wanted}"))[0] != 200:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    await ada.next("saved")
    ada.seq = 0
    results = await ada.race_alone()
    assert results["saved"] and results["cup"]["table"][0]["points"] == 20 and not other.rooms
    assert await owner.metric("failed_writes_total") > 0
    assert "is away" in caplog.text and PASSWORD not in caplog.text


@needs_postgres
async def test_a_server_that_is_stopping_waits_for_the_database_to_take_its_rooms(
    postgres, start_site
):
    limits = {"renew_every_seconds": 0.5}
    owner, other = [await start_site(limits, database=postgres.url) for _ in range(2)]
    await asyncio.to_thread(postgres.crash)
    code = await owner.room()
    draining = asyncio.create_task(owner.server.registry.drain(30))
    await asyncio.to_thread(postgres.start)
    await draining
    assert (await Api(f"http://127.0.0.1:{other.port}").room(code)).code == code


async def test_a_late_renewal_gives_the_other_servers_a_moment_too(tmp_path):
    limits = Limits(renew_every_seconds=0.5)
    with contextlib.closing(Database(tmp_path / "db")) as database:
        lease = Lease(DatabaseWorker(database, 5), "us", limits, Metrics())
        await lease.begin("here")
        assert lease.may_take_over
        await asyncio.sleep(1.1)
        assert not lease.may_take_over
        await lease.renew()
        assert not lease.may_take_over
        async with asyncio.timeout(20):
            while not lease.may_take_over:
                await lease.renew()


async def test_the_cap_on_permanent_rooms_holds_against_a_rush(start_site):
    site = await start_site(max_permanent_rooms=2)
    rush = (site.ask("/api/rooms", QUICK | {"permanent_for": KEY}) for _ in range(6))
    assert sorted(status for status, _ in await asyncio.gather(*rush)) == [201] * 2 + [503] * 4


@pytest.mark.parametrize("servers", [1, 3])
async def test_everybody_who_asks_for_a_quick_race_at_once_is_seated(place, start_site, servers):
    sites = [await start_site(database=place) for _ in range(servers)]
    first = (await sites[0].ask("/api/quick-race", {}))[1]["code"]
    await sites[0].join(first)
    await sites[0].server.registry._cluster.store.flush()
    answers = await asyncio.gather(
        *(sites[number % servers].ask("/api/quick-race", {}) for number in range(12))
    )
    codes = [answer["code"] for _, answer in answers]
    await asyncio.gather(*(sites[-1].join(code) for code in codes))
    assert codes.count(first) == 7


async def test_the_client_waits_at_the_door_of_a_room_that_is_moving(site, monkeypatch):
    code, find = await site.room(), Directory.find

    async def moving_once(*_):
        monkeypatch.setattr(Directory, "find", find)
        raise Refused(ErrorCode.MOVING, "Moving.")

    monkeypatch.setattr(Directory, "find", moving_once)
    assert (await Api(f"http://127.0.0.1:{site.port}").room(code)).code == code
