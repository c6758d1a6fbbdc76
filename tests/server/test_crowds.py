import asyncio

import pytest
from websockets.exceptions import InvalidStatus

from mazerace.racing.replay import disputes, read_replay
from mazerace.racing.rules import MOST_STEPS
from mazerace.settings.modes import FOR_A_CLASS
from mazerace.wire.codec import encode
from mazerace.wire.to_client import Crowd, Places, Results, Reveal, RoomState, Start
from mazerace.wire.to_server import Begin
from mazerace_server.refused import Refused
from tests.support.mazes import FORK_ROUTE, replay_of
from tests.support.table import Table


def crowd(size, **settings):
    table = Table(**FOR_A_CLASS | {"max_racers": size, "teams": 4} | settings)
    teacher, racers = table.join("Teacher", watch=True), []
    for number in range(size):
        table.wait(0.01)
        racers.append(table.join(f"Racer {number}"))
    table.wait(1)
    table.send(teacher, Begin())
    return table, teacher, racers


def all_finish(table, racers):
    """In the order that they joined."""
    for letter in FORK_ROUTE:
        table.wait(0.1)
        for who in racers:
            table.wait(0.001)
            table.step(who, letter)
    table.wait(0.5)


@pytest.fixture(scope="module")
def five_hundred():
    table, teacher, racers = crowd(500)
    all_finish(table, racers)
    return table, teacher, racers


def test_each_racer_sees_the_leaders_and_their_neighbours_however_far_down(five_hundred):
    table, _, racers = five_hundred
    who = racers[399]
    results, shown = table.last(who, Results), [*range(1, 11), *range(398, 403)]
    assert [it.place for it in results.standings] == shown and results.racers == 500
    assert results.standings[12].id == who and results.ranks[who] == 400
    assert who in [it.id for it in results.cup.table] and results.cup.entrants == 500
    assert all(who in [it.id for it in report.places] for report in table.all(who, Places))
    assert table.last(who, Crowd) == Crowd(500, 0, (125,) * 4)
    assert [it.name for it in table.last(who, RoomState).players] == ["Teacher", "Racer 399"]


def test_the_teacher_is_told_of_everybody(five_hundred):
    table, teacher, _ = five_hundred
    results = table.last(teacher, Results)
    assert len(results.standings) == len(results.cup.table) == 500
    assert len(table.last(teacher, RoomState).players) == 501


def test_a_racer_among_500_is_sent_no_more_than_twice_what_one_among_50_is(five_hundred):
    def mean_bytes(table, _, racers):
        return sum(len(encode(it)) for who in racers for it in table.inboxes[who]) / len(racers)

    fifty = crowd(50)
    all_finish(fifty[0], fifty[2])
    assert mean_bytes(*five_hundred) <= 2 * mean_bytes(*fifty)


def test_the_replay_of_500_verifies(five_hundred):
    assert disputes(read_replay(replay_of(five_hundred[0].saved[0]).encode())) == []


def test_the_501st_is_refused(five_hundred):
    with pytest.raises(Refused, match="full"):
        five_hundred[0].join("One too many")


def test_a_crowd_comes_back_to_its_table_after_a_restart():
    table, _, racers = crowd(70)
    all_finish(table, racers)
    before = table.last(racers[-1], Results)
    table.restart()
    table.inboxes[racers[-1]] = [it for it in table.inboxes[racers[-1]] if it != before]
    assert table.last(table.come_back(racers[-1]), Results) == before


def test_fog_works_in_a_crowd():
    table, _, racers = crowd(70, fog=1)
    all_finish(table, racers)
    assert table.all(racers[-1], Reveal) == table.all(racers[0], Reveal) != []
    assert table.last(racers[-1], Results).standings[-1].finished


def test_a_large_room_is_never_public_and_always_hides_rivals():
    table = Table(max_racers=65, public=True, rivals="shown")
    settings = table.state(table.join()).settings
    assert (settings.public, settings.rivals, table.room.is_listed) == (False, "hidden", False)


def test_a_race_ends_before_it_could_outgrow_a_replay():
    table, _, racers = crowd(100, pace=30, time_limit=1800)
    assert table.last(racers[0], Start).ends_at_ms * 30 * 100 == MOST_STEPS * 1000


async def connections_allowed(site, code, most):
    for count in range(most):
        try:
            await site.join(code, watch=count >= 65)
        except InvalidStatus as refused:
            assert refused.response.status_code == 429
            return count
    return most


async def test_a_large_rooms_seats_raise_what_its_address_may_hold_there_and_only_there(start_site):
    site = await start_site(max_per_address=3)
    large, other, small = [await site.room(max_racers=seats) for seats in (65, 65, 8)]
    assert await connections_allowed(site, small, 8) == 3
    assert await connections_allowed(site, large, 70) == 65
    assert await connections_allowed(site, other, 1) == 0


async def test_one_address_cannot_take_the_server_by_opening_a_large_room(start_site):
    site = await start_site(max_per_address=3, max_connections=40)
    assert await connections_allowed(site, await site.room(max_racers=500), 40) == 13


async def test_a_crowds_browsers_may_open_their_sockets_and_load_the_page(start_site):
    site = await start_site(max_per_address=2, limits={"requests": (10, 0.001)})
    page = f"/rooms/{await site.room(max_racers=100)}"
    assert (await site.http.get(page)).status == 200
    replies = await asyncio.gather(*(site.http.get(page) for _ in range(95)))
    assert {it.status for it in replies} == {200}
