"""A room settles on the server that its first socket reaches."""

import asyncio


async def test_a_new_room_moves_to_its_first_socket_and_then_stays(place, start_site):
    maker, other = await start_site(database=place), await start_site(database=place)
    code = await maker.room(hints=7)
    assert (await other.ask(f"/api/rooms/{code}"))[0] == 200 and code in maker.rooms
    await asyncio.gather(*(other.join(code.lower()) for _ in range(4)))
    assert code not in maker.rooms and await other.metric("passed_on") == 0
    await maker.join(code)
    assert await maker.metric("passed_on") == 1
    summary = (await other.ask(f"/api/rooms/{code}"))[1]
    assert (summary["racers"], summary["settings"]["hints"]) == (5, 7)


async def test_first_sockets_on_several_servers_meet_in_one_room(place, start_site):
    sites = [await start_site(database=place) for _ in range(3)]
    for maker in sites:
        code = await maker.room()
        players = await asyncio.gather(*(site.session(code) for site in sites * 2))
        assert len(players) == (await maker.ask(f"/api/rooms/{code}"))[1]["racers"]
        assert sum(code in site.rooms for site in sites) == 1


async def test_seats_kept_for_a_quick_race_move_with_the_room(start_site):
    maker, other = await start_site(), await start_site()
    (code,) = {(await maker.ask("/api/quick-race", {}))[1]["code"] for _ in range(8)}
    await other.join(code)
    assert code in other.rooms
    assert (await other.ask("/api/quick-race", {}))[1]["code"] != code


async def test_a_server_with_no_space_passes_the_first_socket_on(start_site):
    maker, full = await start_site(), await start_site(max_rooms=1)
    await full.join(await full.room())
    await full.join(code := await maker.room())
    assert code in maker.rooms


async def test_only_another_server_can_have_a_room_released(site):
    code = await site.room()
    assert (await site.ask(f"/api/rooms/{code}/release", {}))[0] == 400
    assert code in site.rooms
