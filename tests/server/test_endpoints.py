import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from mazerace_server.room.room import Room
from tests.support.network import eventually


async def test_two_racers_over_real_sockets(site):
    code = await site.room(seed=1)
    ada, bob = await site.join(code, "Ada"), await site.join(code.lower(), "Bob")
    for client in (ada, bob):
        await client.send("ready")
    start = await bob.next("start")
    await bob.run(start)
    await ada.run(await ada.next("start"))
    results = await ada.next("results")
    assert [(it["name"], it["place"]) for it in results["standings"]] == [("Bob", 1), ("Ada", 2)]

    status, stored = await site.ask(f"/api/races/{results['race']}")
    assert (status, stored["standings"]) == (200, results["standings"])
    await ada.send("begin")
    assert (await ada.next("start"))["maze"] != start["maze"]


async def test_codes_have_no_look_alikes_and_only_public_rooms_are_listed(site):
    codes = [await site.room(public=count == 0) for count in range(30)]
    assert all(re.fullmatch("[^0O1IL2Z5S8B]{6}", code) for code in codes)
    assert [room["code"] for room in (await site.ask("/api/rooms"))[1]] == codes[:1]


async def test_all_settings_are_optional(site):
    assert (await site.ask("/api/rooms", b""))[0] == 201


async def test_quick_race_fills_a_public_room_before_making_another(site):
    await site.room()
    code = await site.room(public=True, max_racers=1)
    assert await site.ask("/api/quick-race", {}) == (200, {"code": code})
    await site.join(code)
    other = (await site.ask("/api/quick-race", {}))[1]["code"]
    assert other != code and (await site.ask(f"/api/rooms/{other}"))[1]["settings"]["public"]


async def test_a_room_can_race_its_own_maze(site):
    maze = {"rows": ["......"], "start": [0, 5], "goal": [0, 0]}
    ada = await site.join(await site.room(maze=maze))
    assert (await ada.race_alone())["maze"] == maze


async def test_bad_settings_get_one_sentence(site):
    sealed = {"rows": ["..#...."], "start": [0, 0], "goal": [0, 6]}
    for body, complaint in [
        ({"width": 203}, "width must be from 3 to 201"),
        ({"width": 3, "height": 3}, "too small"),
        ({"pace": 31}, "pace must be from 1 to 30"),
        ({"time_limit": 0}, "time_limit must be from 0.001 to 1800"),
        ({"algorithm": "prim"}, "there is no 'prim'"),
        ({"public": "yes"}, "public: expected bool"),
        ({"algorithm": "scatter", "density": 0.9}, "lower the density"),
        ({"maze": sealed}, "no path"),
        ({"maze": sealed | {"goal": [10**30, 0]}}, "off the grid"),
        (b"[" * 9000, "expected object"),
        (b"\xff", "not valid JSON"),
    ]:
        status, problem = await site.ask("/api/rooms", body)
        assert status == 400 and complaint in problem["message"], problem


async def test_what_does_not_exist_is_a_404_in_json(site):
    for path in ("/api/rooms/NOSUCH", "/api/races/0", "/nothing", "/static/..%2fserve.py"):
        status, problem = await site.ask(path)
        assert (status, list(problem)) == (404, ["code", "message"])
    with pytest.raises(InvalidStatus, match="404"):
        await site.connect("NOSUCH")


@pytest.mark.parametrize(
    ("first", "code"),
    [
        ({"type": "ready"}, "join_first"),
        ({"type": "join", "protocol": 2, "name": "Ada"}, "bad_protocol"),
        ({"type": "join", "protocol": 1, "name": "\x1b[2J"}, "bad_name"),
        ({"type": "join"}, "bad_message"),
    ],
)
async def test_a_bad_join_is_refused_and_closed(site, first, code):
    client = await site.connect(await site.room())
    await client.socket.send(json.dumps(first))
    assert (await client.next("error"))["code"] == code
    await client.socket.wait_closed()


async def test_a_malformed_message_is_answered_and_the_racer_goes_on(site):
    ada = await site.join(await site.room())
    for nonsense in ("{", b"\x00", "[]", '{"type":"fly"}'):
        await ada.socket.send(nonsense)
        await ada.next("error", code="bad_message", fatal=False)
    assert (await ada.race_alone())["standings"][0]["finished"]


async def test_a_token_replaces_a_socket_that_is_still_open(site, caplog):
    caplog.set_level("INFO")
    code = await site.room()
    old = await site.join(code)
    new = await site.join(code, token=old.token)
    await old.next("error", code="replaced")
    await old.socket.wait_closed()
    assert new.id == old.id
    assert (await new.race_alone())["standings"][0]["finished"]
    assert "resumed" in caplog.text and old.token not in caplog.text


async def test_closing_is_leaving_but_vanishing_is_not(site):
    code = await site.room()
    ada, bob, cy = [await site.join(code, name) for name in ("Ada", "Bob", "Cy")]
    await bob.socket.close()
    cy.socket.transport.abort()
    seats = site.rooms[code].room.roster
    await eventually(lambda: seats.audience == [ada.id])
    assert list(seats.by_id) == [ada.id, cy.id]


async def test_a_fault_in_one_room_ends_only_that_room(site, monkeypatch):
    doomed, sound = await site.room(), await site.room()
    ada, bob = await site.join(doomed), await site.join(sound)
    receive = Room.receive
    monkeypatch.setattr(
        Room, "receive", lambda room, *a: 1 / 0 if room.code == doomed else receive(room, *a)
    )
    await ada.send("ready")
    await ada.next("error", code="room_fault")
    assert (await bob.race_alone())["standings"][0]["finished"]
    assert list(site.rooms) == [sound]


async def test_health_and_metrics(site):
    ada = await site.join(await site.room())
    await ada.step("up")
    steps = (await ada.race_alone())["standings"][0]["steps"]
    assert await site.ask("/healthz") == (200, {"status": "ok"})
    async with site.http.get("/metrics") as reply:
        page = await reply.text()
    for line in (
        "rooms 1.0",
        "racers 1.0",
        f"steps_total {steps + 1}.0",
        'refusals_total{reason="not_racing"} 1.0',
    ):
        assert f"\nmazerace_{line}\n" in page
    assert re.search(r"\nmazerace_tick_lateness_seconds_count [1-9]", page)


async def test_another_sites_page_is_refused_unless_allowed(start_site):
    site = await start_site(allowed_origins=("https://friend.example/",))
    code = await site.room()
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        assert (await site.ask("/api/rooms", {}, headers={"Origin": origin}))[0] == 403
        with pytest.raises(InvalidStatus, match="403"):
            await site.connect(code, origin=origin)
    await site.connect(code, origin=site.url)
    await site.connect(code, origin="https://friend.example")
    async with site.http.options(
        "/api/rooms", headers={"Origin": "https://friend.example"}
    ) as reply:
        assert reply.headers["Access-Control-Allow-Origin"] == "https://friend.example"


async def test_the_page_has_a_strict_policy_and_files_that_can_be_kept_for_good(site):
    async with site.http.get(f"/rooms/{await site.room()}/screen") as reply:
        policy, page = reply.headers["Content-Security-Policy"], await reply.text()
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy
    async with site.http.get(re.search(r'src="\.\./\.\.(\S+main.js)"', page)[1]) as reply:
        assert "immutable" in reply.headers["Cache-Control"]
        assert reply.content_type.endswith("/javascript")
        assert reply.headers["Content-Encoding"] == "gzip"


@pytest.mark.parametrize("goodbye", [1000, 1001])
async def test_a_public_room_is_listed_only_while_somebody_is_in_it(site, goodbye):
    code = await site.room(public=True)
    await (await site.join(code)).socket.close(goodbye)
    await eventually(lambda: not site.rooms[code].connections)
    assert await site.ask("/api/rooms") == (200, [])
    await site.join(code)
    assert len((await site.ask("/api/rooms"))[1]) == 1


async def test_a_browser_is_told_that_an_allowed_site_may_send_json(start_site):
    site = await start_site(allowed_origins=("https://example.org",))
    async with site.http.options("/api/rooms", headers={"Origin": "https://example.org"}) as reply:
        assert reply.status == 204
        assert reply.headers["Access-Control-Allow-Headers"] == "Content-Type"
