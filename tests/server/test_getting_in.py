"""Invites as people pass them on, a crowd behind one address, and a server for one room."""

import asyncio

import pytest

from mazerace.wire.api import RoomRequest
from mazerace_client.core.network.invite import Invite
from tests.support.network import QUICK, eventually
from tests.support.records import ADA_ID, ADA_KEY

SPELLINGS = ["{code}/", "{code}.", "{code}/.", "{code}),", "{half} {rest}", "{half}%20{rest}"]


@pytest.mark.parametrize("spelling", SPELLINGS)
async def test_an_invite_survives_being_typed_or_put_in_a_sentence(site, spelling):
    code = await site.room()
    typed = spelling.format(code=code, half=code[:3].lower(), rest=code[3:])
    assert Invite.parse(f"{site.url}/rooms/{typed}") == Invite(site.url, code)
    async with site.http.get(f"/rooms/{typed}?steps") as reply:
        assert (reply.status, str(reply.url)) == (200, f"{site.url}/rooms/{code}?steps")


async def test_a_code_with_a_space_or_a_slash_reaches_the_room(site):
    code = await site.room()
    assert Invite.parse(f"{code[:3]} {code[3:]}", site.url).code == code
    assert (await site.ask(f"/api/rooms/{code[:3]} {code[3:]}"))[0] == 200
    assert (await site.join(f"{code}/")).id == 1


async def test_a_crowd_behind_one_address_can_play_again_and_again_with_bots(site):
    async def play_now():
        client = await site.join(code := await site.room(bots=3, width=39, height=21))
        await client.send("begin")
        return client, code, len((await client.next("start"))["racers"])

    first_code = None
    for _ in range(2):
        games = await asyncio.gather(*(play_now() for _ in range(120)))
        assert {racers for _, _, racers in games} == {4}
        first_code = first_code or games[0][1]
        await asyncio.gather(*(client.socket.close() for client, _, _ in games))
        await eventually(lambda: site.server.limiter.bots.held == 0)
    await eventually(lambda: len(site.rooms) <= 150)


async def test_a_deserted_room_makes_way_for_a_new_one_and_its_invite_still_works(start_site):
    site = await start_site(max_rooms=1)
    first = await site.room(hints=7)
    for _ in range(2):
        await (await site.join(first)).socket.close()
        await eventually(lambda: site.rooms[first].room.roster.is_deserted)
        second = await site.room()
        assert list(site.rooms) == [second]
        await (await site.join(second)).socket.close()
        await eventually(lambda code=second: site.rooms[code].room.roster.is_deserted)
    assert (await site.ask(f"/api/rooms/{first}"))[1]["settings"]["hints"] == 7


async def test_a_server_for_one_room_serves_that_room_and_its_races_only(start_site):
    earlier = await start_site()
    private = await (await earlier.join(await earlier.room(), key=ADA_KEY)).race_alone()
    site = await start_site(stores_rooms=False, only_room=RoomRequest(**QUICK))
    code = site.server.only_room
    race = (await (await site.join(code)).race_alone())["race"]
    for path in (f"rooms/{code}", f"rooms/{code}/races", f"races/{race}/replay", "controls"):
        assert (await site.ask(f"/api/{path}"))[0] == 200
    hidden = [f"races/{private['race']}", f"players/{ADA_ID}/races", "boards/daily"]
    for path in hidden:
        assert (await earlier.ask(f"/api/{path}"))[0] == 200
        assert (await site.ask(f"/api/{path}"))[0] == 403
    for path in ("rooms", "quick-race", "mazes/generate"):
        assert (await site.ask(f"/api/{path}", {}))[0] == 403
