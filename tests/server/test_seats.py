import pytest

from mazerace.wire.api import key_hash
from mazerace.wire.codec import encode
from mazerace.wire.to_client import (
    Error,
    Finish,
    Hint,
    Notice,
    Results,
    Reveal,
    Start,
    Tick,
    Welcome,
)
from mazerace.wire.to_server import AskHint, Begin, HandOver, Ready, Rename, Sit
from mazerace_server.room.members.seat import (
    ROLE_HELD_FOR,
    SEAT_HELD_FOR,
    START_WAITS_FOR,
    Presence,
)
from mazerace_server.room.start_rules import RERUN_BREAK
from tests.support.mazes import FORK_ROUTE
from tests.support.table import Table

KEY = "k" * 16


def test_a_dropped_racer_resumes_with_position_steps_and_hints():
    table = Table()
    ada, bob = table.race("Ada", "Bob")
    table.walk(ada, "RRR")
    table.send(ada, AskHint())
    table.drop(ada)
    table.wait(30)
    assert not table.state(bob).players[0].connected
    assert table.join("Whoever", token=table.token(ada)) == ada
    start = table.last(ada, Start)
    assert (start.steps, start.seq, start.hints_left) == (3, 3, table.last(ada, Hint).hints_left)
    assert table.last(ada, Tick).racers == [(ada, 1, 4, 3), (bob, 1, 1, 0)]
    assert table.state(bob).host == ada


def test_the_seat_is_not_held_for_ever():
    table = Table()
    ada, bob = table.join("Ada"), table.join("Bob")
    table.drop(ada)
    table.wait(SEAT_HELD_FOR)
    assert table.state(bob).host == bob
    assert table.join("Ada", token=table.token(ada)) not in (ada, bob)


def test_the_race_waits_for_a_dropped_racer_but_not_for_one_who_left():
    for on_purpose in (False, True):
        table = Table()
        ada, bob = table.race("Ada", "Bob")
        table.drop(bob, on_purpose)
        table.walk(ada, FORK_ROUTE)
        assert bool(table.all(ada, Results)) == on_purpose


def test_someone_racing_alone_can_quit_restart_and_carry_on():
    table = Table()
    (ada,) = table.race("Ada")
    table.walk(ada, "RR")
    table.drop(ada, on_purpose=True)
    table.wait(10)
    assert table.join(token=table.token(ada)) == ada
    table.walk(ada, "RRDD")
    assert table.last(ada, Results).standings[0].steps == 6


def test_a_racer_who_comes_back_too_late_gets_the_results():
    table = Table()
    ada, bob = table.race("Ada", "Bob")
    table.walk(ada, FORK_ROUTE)
    table.drop(bob)
    table.wait(31)
    table.join(token=table.token(bob))
    assert table.last(bob, Results).standings[0].name == "Ada"


def test_the_start_waits_out_a_blip_but_no_longer():
    table = Table()
    ada, bob = table.join("Ada"), table.join("Bob")
    table.drop(bob)
    table.send(ada, Ready())
    table.wait(START_WAITS_FOR - 1)
    assert not table.all(ada, Start)
    table.wait(1)
    assert table.last(ada, Start).racers == [ada]


def test_equal_names_are_told_apart():
    table = Table()
    table.join("Ada")
    assert [player.name for player in table.state(table.join("Ada")).players] == ["Ada", "Ada (2)"]


def test_a_token_reaches_its_owner_alone():
    table = Table()
    ada, bob = table.race("Ada", "Bob")
    table.walk(ada, FORK_ROUTE)
    table.walk(bob, FORK_ROUTE)
    assert table.token(ada).encode() in encode(table.inboxes[ada])
    assert table.token(ada).encode() not in encode(table.inboxes[bob])


def test_a_second_live_connection_with_one_key_is_a_guest_and_is_told():
    table = Table()
    first, second = table.join("Ada", key=KEY), table.join("Ada", key=KEY)
    assert [bool(seat.records_key) for seat in table.room.roster] == [True, False]
    assert table.last(second, Notice).code == "guest" and not table.all(first, Notice)


@pytest.mark.parametrize("on_purpose", [False, True])
def test_a_key_takes_its_held_seat_back_without_the_token(on_purpose):
    table = Table()
    ada, bob = table.join("Ada", key=KEY), table.join("Bob")
    table.send(ada, Begin())
    table.walk(ada, "RR")
    table.drop(ada, on_purpose)
    assert table.join("Ada L", key=KEY) == ada
    assert table.last(ada, Start).steps == 2 and not table.all(ada, Notice)
    assert [player.name for player in table.state(bob).players] == ["Ada L", "Bob"]


def test_another_key_or_none_takes_nobodys_seat():
    table = Table()
    ada, bob = table.join("Ada", key=KEY), table.join("Bob")
    table.drop(ada)
    table.drop(bob)
    assert {table.join("Ada", key="o" * 16), table.join("Bob")}.isdisjoint({ada, bob})


@pytest.mark.parametrize("known_by", ["key", "token"])
def test_wins_come_back_with_the_player(known_by):
    table = Table()
    ada = table.join("Ada", key=KEY if known_by == "key" else None)
    table.send(ada, Ready())
    table.walk(ada, FORK_ROUTE)
    for _ in range(2):
        table.drop(ada, on_purpose=True)
        ada = table.join("Ada", **{known_by: KEY if known_by == "key" else table.token(ada)})
    assert [player.wins for player in table.state(table.join("Bob")).players] == [1, 0]


def test_a_dead_heat_is_a_win_for_both():
    table = Table()
    racers = table.race("Ada", "Bob")
    for letter in FORK_ROUTE:
        table.wait(0.1)
        for who in racers:
            table.step(who, letter)
    assert [player.wins for player in table.state(racers[0]).players] == [1, 1]


def test_a_watcher_takes_a_free_seat_and_a_racer_sits_one_out():
    table = Table(max_racers=1)
    ada, bob = table.join("Ada"), table.join("Bob", watch=True)
    table.send(bob, Sit())
    assert table.last(bob, Error).code == "room_full"
    table.send(ada, Sit(watch=True))
    table.send(bob, Sit())
    table.send(bob, Ready())
    assert table.last(ada, Start).racers == [bob]
    table.send(bob, Sit(watch=True))
    assert table.last(bob, Error).code == "not_now"


def test_a_watcher_who_is_also_racing_sits_down_as_a_guest():
    table = Table()
    table.join("Ada", key=KEY)
    table.send(double := table.join("Ada", key=KEY, watch=True), Sit())
    assert table.last(double, Notice).code == "guest"
    assert [bool(seat.records_key) for seat in table.room.roster] == [True, False]


def test_a_name_can_be_changed_between_races_by_the_same_rules():
    table = Table()
    ada, bob = table.join("Ada"), table.join("Bob")
    for name in ("ada", "\u3164"):
        table.send(bob, Rename(name))
    assert table.last(bob, Error).code == "bad_name"
    assert [player.name for player in table.state(ada).players] == ["Ada", "ada (2)"]


def test_the_host_can_hand_over_and_one_who_has_vanished_does_not_hold_up_the_room():
    table = Table()
    ada, bob = table.join("Ada"), table.join("Bob")
    table.send(ada, HandOver(bob))
    assert table.state(ada).host == bob
    table.drop(bob)
    table.wait(ROLE_HELD_FOR)
    assert table.state(ada).host == ada


def test_in_fog_a_racer_who_has_finished_follows_the_others():
    table = Table(fog=1)
    ada, bob = table.race("Ada", "Bob")
    table.walk(ada, FORK_ROUTE)
    table.walk(bob, "RRDD")
    table.wait(0.1)
    assert table.last(ada, Tick).racers == [(bob, 3, 3, 4)]
    assert (3, 2, False) in table.last(ada, Reveal).tiles


def test_a_key_takes_back_a_seat_that_was_sat_out():
    table = Table()
    ada = table.join(key="k" * 16)
    table.send(ada, Sit(watch=True))
    table.drop(ada)
    assert table.join(key="k" * 16) == ada
    assert [it.watching for it in table.state(ada).players] == [False]


def test_a_watcher_who_sits_down_replaces_their_own_held_seat():
    table = Table(max_racers=1)
    table.drop(table.join(key="k" * 16))
    table.send(ada := table.join(key="k" * 16, watch=True), Sit())
    assert [(it.id, it.records_key is None) for it in table.room.roster.racers()] == [(ada, False)]


def test_a_guests_seat_has_records_when_the_key_takes_it_back_alone():
    table = Table()
    real, spare = (table.join(key="k" * 16) for _ in range(2))
    table.drop(real, on_purpose=True)
    table.drop(spare)
    assert table.join(key="k" * 16) == spare and table.last(spare, Welcome).player


@pytest.mark.parametrize("is_alone", [False, True])
def test_a_racers_seat_lasts_as_long_as_the_race(is_alone):
    table = Table()
    ada, *_ = table.race("Ada") if is_alone else table.race("Ada", "Bob")
    table.join("Big screen", watch=True, bot=True)
    table.walk(ada, "RR")
    table.drop(ada)
    table.wait(10 * SEAT_HELD_FOR)
    assert table.come_back(ada) == ada
    table.walk(ada, "RRDD")
    assert table.last(ada, Finish).id == ada


@pytest.mark.parametrize("presence", [Presence.LEFT, Presence.DROPPED, Presence.SILENT])
def test_a_player_who_is_gone_at_the_start_is_not_entered_or_waited_for(presence):
    table = Table(countdown=3)
    ada, bob = table.join("Ada"), table.join("Bob", key=KEY)
    table.send(ada, Begin())
    table.set_presence(bob, presence)
    table.wait(3)
    table.walk(ada, FORK_ROUTE)
    assert [it.id for it in table.last(ada, Results).standings] == [ada]
    assert table.save_orders[0].key_hashes == {}


def test_a_rerun_leaves_out_a_player_who_has_not_come_back():
    table = Table()
    ada, _ = table.race("Ada", "Bob")
    table.restart()
    table.come_back(ada)
    table.wait(RERUN_BREAK)
    assert [len(start.racers) for start in table.all(ada, Start)] == [2, 1]


def test_a_forgotten_tab_does_not_take_the_records_of_a_phone_that_sleeps():
    table = Table()
    phone, _ = (table.join(key=KEY) for _ in range(2))
    table.drop(phone)
    table.wait(30)
    table.send(table.come_back(phone), Begin())
    table.wait(600)
    assert table.save_orders[0].key_hashes == {phone: key_hash(KEY)}


@pytest.mark.parametrize("on_purpose", [False, True])
def test_a_spare_tab_that_is_used_gets_the_records_once_the_first_is_closed(on_purpose):
    table = Table()
    first, spare = (table.join(key=KEY) for _ in range(2))
    table.drop(first, on_purpose)
    table.send(spare, Begin())
    assert table.last(spare, Notice).code == "not_guest"
    table.walk(spare, FORK_ROUTE)
    assert table.save_orders[0].key_hashes == {spare: key_hash(KEY)}
