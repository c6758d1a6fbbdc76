import asyncio
import socket
import threading

import pytest
from websockets.exceptions import InvalidStatus

from mazerace_server import maze_maker
from mazerace_server.web import pages
from mazerace_server.web.frames import frame
from tests.support.network import eventually


async def test_a_message_over_the_size_limit(site):
    ada = await site.join(await site.room())
    await ada.send("ready", padding="x" * 20_000)
    await ada.next("error", code="too_large")
    await ada.socket.wait_closed()
    assert ada.socket.close_code == 1009


async def test_a_request_over_the_size_limit(site):
    status, problem = await site.ask("/api/rooms", {"padding": "x" * 70_000})
    assert (status, problem["code"]) == (413, "too_large")


async def test_a_burst_of_100_is_not_a_flood_but_1000_is(site):
    code = await site.room()
    ada, bob = await site.join(code, "Ada"), await site.join(code, "Bob")
    for _ in range(100):
        await bob.step("up")
    await bob.next("rejected", seq=100)
    for _ in range(1000):
        await ada.step("up")
    await ada.next("error", code="too_many_messages")
    assert (await bob.race_alone())["standings"][0]["name"] == "Bob"


async def test_the_time_to_join_is_not_extended_by_pings(start_site):
    site = await start_site(limits={"join_seconds": 0.2})
    client = await site.connect(await site.room(), ping_interval=0.05)
    await client.next("error", code="join_timeout")


async def test_a_socket_that_never_finishes_a_request_is_closed(start_site):
    site = await start_site(limits={"request_seconds": 0.2})
    slow_body = b"POST /api/rooms HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
    for sent, answer in ((b"", b""), (b"GET / HTTP/1.1\r\nHo", b""), (slow_body, b"HTTP/1.1 408")):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
        writer.write(sent)
        assert await asyncio.wait_for(reader.read(12), 10) == answer
        writer.close()


async def test_a_classroom_behind_one_address_fits_the_defaults(site):
    code = await site.room(max_racers=64)
    for count in range(60):
        await site.room()
        last = await site.join(code, f"Pupil {count}")
    assert len((await last.next("room"))["players"]) == 60


async def test_a_full_room_with_all_its_watchers_fits_behind_one_address(site):
    code = await site.room(max_racers=64)
    for count in range(128):
        last = await site.join(code, f"Pupil {count}", watch=count >= 64)
    assert len((await last.next("room"))["players"]) == 128


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"max_per_address": 2}, 429),
        ({"max_per_address": 0, "max_rooms": 2, "max_connections": 2}, 503),
    ],
)
async def test_rooms_and_connections_are_capped_per_address_and_in_all(start_site, options, status):
    site = await start_site(**options)
    code, _ = await site.room(), await site.room()
    assert (await site.ask("/api/rooms", {}))[0] == status
    ada, _ = await site.join(code), await site.join(code)
    with pytest.raises(InvalidStatus, match=str(status)):
        await site.connect(code)
    await ada.socket.close()
    await eventually(lambda: site.server.limiter.connections == 1)
    await site.join(code)


async def test_one_address_cannot_hoard_bare_sockets(start_site):
    site = await start_site(max_per_address=1)
    streams = [await asyncio.open_connection("127.0.0.1", site.port) for _ in range(70)]
    await eventually(lambda: streams[-1][0].at_eof() or streams[-1][0].exception())
    assert not streams[0][0].at_eof()
    for _, writer in streams:
        writer.close()


async def test_requests_are_rate_limited(start_site):
    site = await start_site(limits={"requests": (3, 0)})
    assert [(await site.ask("/api/rooms"))[0] for _ in range(4)] == [200, 200, 200, 429]


async def test_guessing_codes_shuts_an_address_out_of_new_rooms_only(start_site):
    site = await start_site(limits={"wrong_codes": (2, 0)}, trusted_proxies=("127.0.0.1",))
    known = await site.room()
    unknown = (await site.ask("/api/rooms", {}, headers={"X-Forwarded-For": "192.0.2.1"}))[1][
        "code"
    ]
    tries = ["AAAAAA", "CCCCCC", "DDDDDD", unknown, known]
    assert [(await site.ask(f"/api/rooms/{code}"))[0] for code in tries] == [
        404,
        404,
        429,
        429,
        200,
    ]


@pytest.mark.parametrize(
    ("trusted", "first", "second", "is_same_address"),
    [
        ((), "192.0.2.1", "192.0.2.2", True),
        (("127.0.0.0/8",), "192.0.2.1", "192.0.2.2", False),
        (("127.0.0.1",), "192.0.2.1, 192.0.2.9", "192.0.2.2, 192.0.2.9", True),
        (("127.0.0.1",), "2001:db8::1", "2001:db8::2", True),
        (("127.0.0.1",), "192.0.2.1:4711", "192.0.2.2:4711", False),
        (("127.0.0.1",), "192.0.2.1:4711", "192.0.2.1", True),
        (("127.0.0.1",), "[2001:db8:1::1]:4711", "[2001:db8:2::1]", False),
        (("127.0.0.1",), "192.0.2.1, 127.0.0.1:80", "192.0.2.2, 127.0.0.1:80", False),
    ],
)
async def test_a_forwarded_address_is_believed_only_from_a_named_proxy(
    start_site, trusted, first, second, is_same_address
):
    site = await start_site(max_per_address=1, trusted_proxies=trusted)
    asked = [
        await site.ask("/api/rooms", {}, headers={"X-Forwarded-For": it}) for it in (first, second)
    ]
    assert [status for status, _ in asked] == [201, 429 if is_same_address else 201]


async def test_a_client_that_stops_reading_is_cut_off_and_the_race_goes_on(site):
    code = await site.room()
    ada, stalled = await site.join(code, "Ada"), await site.join(code, "Stalled", watch=True)
    stalled.socket.transport.get_extra_info("socket").setsockopt(
        socket.SOL_SOCKET, socket.SO_RCVBUF, 4096
    )
    stalled.socket.transport.pause_reading()
    connection = site.rooms[code].connections[stalled.id]
    for _ in range(500):
        connection.write(frame(bytes(60_000)))
    assert await site.refusals("stalled") == 1
    assert (await ada.race_alone())["standings"][0]["finished"]
    stalled.socket.transport.abort()


async def test_a_client_that_answers_no_ping_is_dropped(start_site):
    site = await start_site(limits={"ping_every_seconds": 0.05, "pong_seconds": 0.2})
    code, proxy = await site.room(), await site.proxy()
    await site.join(code, port=proxy.port)
    proxy.go_silent()
    await eventually(lambda: not site.rooms[code].room.roster.audience)


async def test_making_the_largest_maze_holds_up_no_other_room(site, monkeypatch):
    others_have_raced, course_from = threading.Event(), maze_maker.course_from

    def slowly(source):
        if source.settings.width == 201:
            assert others_have_raced.wait(20)
        return course_from(source)

    monkeypatch.setattr(maze_maker, "course_from", slowly)
    giant = await site.join(await site.room(width=201, height=201, algorithm="wilson"))
    await giant.send("ready")
    await giant.next("room", phase="countdown")
    await (await site.join(await site.room())).race_alone()
    others_have_raced.set()
    assert len((await giant.next("start"))["maze"]["rows"]) == 201


async def test_malformed_http_leaves_nothing_in_the_log(site, caplog):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(b"GET / NONSENSE\r\n\r\n")
    assert b" 400 " in await reader.readline()
    writer.close()
    assert caplog.text == ""


async def test_sixty_browsers_behind_one_address_can_open_an_invite_at_once(site):
    code = await site.room()
    files = [
        f"/{pages.files_path()}/{it.relative_to(pages.STATIC)}" for it in pages.STATIC.rglob("*.*")
    ]

    async def status_of(path):
        async with site.http.get(path) as reply:
            return reply.status

    paths = [f"/rooms/{code}", f"/api/rooms/{code}", *files] * 60
    assert set(await asyncio.gather(*map(status_of, paths))) == {200}
