"""Who runs a room: its owner, a stand-in, and what each may do."""

import pytest

from mazerace.wire.to_client import Chat, ChatCleared, Error, Results, Start
from mazerace.wire.to_server import (
    Amend,
    Begin,
    ClearChat,
    CloseRoom,
    HandOver,
    Mute,
    Readmit,
    Remove,
    Rename,
    Say,
)
from mazerace_server.refused import Refused
from mazerace_server.room.members.seat import ROLE_HELD_FOR, SEAT_HELD_FOR
from tests.support.mazes import FORK_ROUTE
from tests.support.table import Table

OWNER, PUPIL = "the owner's own key", "the pupil's own key"
OWNERS_ORDERS = [
    *(order(2) for order in (Remove, Mute, HandOver, Readmit)),
    *(Amend(change) for change in ({"public": True}, {"max_racers": 2}, {"chat": False})),
    ClearChat(),
    CloseRoom(),
]


@pytest.mark.parametrize("room", [{"maker": OWNER}, {"is_quick": True}])
@pytest.mark.parametrize("order", OWNERS_ORDERS, ids=repr)
def test_a_stand_in_starts_races_and_changes_the_maze_and_nothing_else(room, order):
    table = Table(**room)
    first, _ = table.join("First"), table.join("Second")
    before = table.state(first)
    table.send(first, order)
    assert table.last(first, Error).code == "not_host" and table.state(first) == before
    table.send(first, Amend({"fog": 3, "public": False}))
    table.send(first, Begin())
    assert table.last(first, Start).fog == 3


@pytest.mark.parametrize("known_by", ["key", "token"])
def test_an_owner_who_sleeps_for_long_is_owner_on_waking(known_by):
    table = Table()
    ada, bob = table.join("Ada", key=OWNER if known_by == "key" else None), table.join("Bob")
    table.drop(ada)
    table.wait(ROLE_HELD_FOR)
    table.send(bob, Remove(ada))
    assert table.state(bob).host == bob and table.last(bob, Error).code == "not_host"
    table.wait(SEAT_HELD_FOR)
    ada = table.join("Ada", **{known_by: OWNER if known_by == "key" else table.token(ada)})
    assert table.state(bob).host == ada
    assert [it.owner for it in table.state(bob).players] == [False, True]


def test_the_owner_gives_orders_from_any_tab_and_keeps_the_room_while_one_is_open():
    table = Table()
    first, bob, second = table.join(key=OWNER), table.join("Bob"), table.join(key=OWNER)
    table.send(second, Mute(bob))
    table.send(second, Remove(first))
    assert table.last(second, Error).code == "no_player" and table.state(bob).players[1].muted
    table.drop(first, on_purpose=True)
    assert table.state(bob).host == second


def test_a_room_passes_on_when_its_owner_leaves_and_a_muted_player_is_last_in_line():
    table = Table()
    ada, rude, bob = table.join(key=OWNER), table.join("Rude"), table.join("Bob")
    table.send(ada, Mute(rude))
    table.drop(ada, on_purpose=True)
    table.join(key=OWNER)
    assert [it.id for it in table.state(bob).players if it.owner] == [bob]


def test_a_projector_is_never_host():
    table = Table()
    screen = table.join("Big screen", watch=True, bot=True)
    assert table.state(screen).host is None
    ada = table.join()
    assert table.state(screen).host == ada


def test_a_muted_player_cannot_talk_through_their_name():
    table = Table()
    ada, bob = table.join(), table.join("Bob", key=PUPIL)
    table.send(ada, Mute(bob))
    table.send(bob, Rename("ha ha"))
    assert table.last(bob, Error).code == "muted"
    for on_purpose in (False, True):
        table.drop(bob, on_purpose)
        bob = table.join("ha ha", key=PUPIL)
    table.join("ha ha", key=PUPIL)
    assert [(it.name, it.muted) for it in table.state(ada).players[1:]] == [
        ("Bob", True),
        ("Bob (2)", True),
    ]


def test_a_removal_takes_every_tab_and_can_be_undone_with_its_cup_points():
    table = Table(rounds=3)
    ada, bob, cy = table.join(), table.join("Bob", key=PUPIL), table.join("Cy")
    table.send(ada, Begin())
    for who in (bob, ada, cy):
        table.walk(who, FORK_ROUTE)
    spare = table.join("Bob", key=PUPIL, watch=True)
    table.send(ada, Remove(bob))
    assert table.last(bob, Error).code == table.last(spare, Error).code == "removed"
    assert [row.name for row in table.last(cy, Results).cup.table] == ["Ada", "Cy"]
    assert [it.name for it in table.state(ada).removed] == ["Bob"] and not table.state(cy).removed
    with pytest.raises(Refused, match="removed"):
        table.join("Bob", key=PUPIL, bot=True)

    table.restart()
    table.send(table.come_back(ada), Readmit(bob))
    bob = table.join("Bob", key=PUPIL)
    assert [row.points for row in table.last(bob, Results).cup.table] == [10, 8, 6]


def test_a_removed_racer_has_spent_their_daily_try():
    table = Table(daily=True)
    ada, bob = table.join(), table.join("Bob", key=PUPIL)
    table.send(ada, Begin())
    table.send(ada, Remove(bob))
    table.walk(ada, FORK_ROUTE)
    assert table.save_orders[0].daily_tries == {bob} and len(table.tries) == 1


def test_quick_race_sends_nobody_to_a_room_that_bars_somebody():
    table = Table(public=True)
    ada, bob = table.join(), table.join("Bob")
    assert table.room.reserve_seat(table.now)
    table.send(ada, Remove(bob))
    assert not table.room.reserve_seat(table.now)


def test_after_the_chat_is_cleared_a_joiner_is_sent_no_earlier_line():
    table = Table()
    ada, bob = table.join(), table.join("Bob")
    table.send(bob, Say("rude"))
    table.send(ada, ClearChat())
    table.send(ada, Say("hello"))
    assert table.all(bob, ChatCleared)
    assert [line.text for line in table.all(table.join("Cy"), Chat)] == ["hello"]


def test_a_room_that_is_closed_in_mid_race_lets_the_race_run_to_its_end():
    table = Table()
    ada, bob = table.race("Ada", "Bob")
    table.send(ada, CloseRoom())
    table.walk(bob, FORK_ROUTE)
    table.wait(30)
    assert table.last(bob, Results).standings[0].finished and len(table.saved) == 1
    assert table.last(bob, Error).code == "closed" and table.is_kept is False


def test_a_stand_in_cannot_take_a_room_off_the_daily_maze():
    table = Table(maker=OWNER, daily=True)
    table.send(pupil := table.join(), Amend({"daily": False}))
    assert table.last(pupil, Error).code == "not_host" and table.state(pupil).settings.daily


def test_a_program_runs_a_room_until_a_person_comes():
    table = Table()
    table.send(program := table.join("Snail", bot=True), Amend({"max_racers": 20}))
    table.join()
    table.send(program, Amend({"max_racers": 30}))
    assert table.state(program).settings.max_racers == 20


async def test_a_host_whose_link_is_silently_dead_is_stood_in_for_and_then_comes_back(start_site):
    site = await start_site({"ping_every_seconds": 0.1, "silent_seconds": 0.5})
    code = await site.room()
    ada = await site.join(code)
    bob = await site.join(code, "Bob")
    ada.socket.transport.pause_reading()
    await bob.next("room", host=bob.id)
    ada.socket.transport.resume_reading()
    await bob.next("room", host=ada.id)
