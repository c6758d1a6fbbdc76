"""What a room keeps through a restart, and permanent rooms, on a fake clock."""

import pytest

from mazerace.wire.to_client import Error, Notice, Phase, Results, Start
from mazerace.wire.to_server import Amend, Begin, HandOver, Ready, Remove
from mazerace_server.refused import Refused
from mazerace_server.room.room import EMPTY_FOR
from mazerace_server.room.starter import RERUN_BREAK
from tests.support.mazes import FORK_ROUTE
from tests.support.table import Table

MAKER = "the teacher's own key"


def after_one_round(**settings):
    table = Table(rounds=3, **settings)
    ada, bob = table.race("Ada", "Bob")
    table.walk(bob, FORK_ROUTE)
    table.walk(ada, FORK_ROUTE)
    return table, ada, bob


def test_seats_host_wins_and_the_cup_table_come_back():
    table, ada, bob = after_one_round(hints=7)
    before = table.last(ada, Results)
    table.restart()
    assert table.come_back(bob) == bob
    table.wait(6)
    assert table.come_back(ada) == ada
    state = table.state(ada)
    assert (state.phase, state.host, state.settings.hints) == (Phase.RESULTS, ada, 7)
    assert [(it.name, it.wins) for it in state.players] == [("Ada", 0), ("Bob", 1)]
    assert table.all(ada, Results) == [before, before] and not table.all(ada, Notice)


def test_a_race_that_was_cut_off_is_run_again_by_itself_on_the_same_seed():
    table = Table(None, seed=5, width=9, height=7)
    (ada,) = table.race("Ada")
    table.restart()
    table.come_back(ada)
    assert table.last(ada, Notice).code == "cut_off" and table.state(ada).phase is Phase.LOBBY
    table.wait(RERUN_BREAK)
    first, again = table.all(ada, Start)
    assert first.maze == again.maze and first.race != again.race and not table.saved


def test_a_daily_race_that_was_cut_off_waits_to_be_asked_for():
    table = Table(daily=True)
    (ada,) = table.race("Ada")
    table.restart()
    table.come_back(ada)
    table.wait(90)
    assert table.state(ada).phase is Phase.LOBBY


def test_a_player_who_was_removed_stays_out():
    table = Table()
    ada, bob = table.join(), table.join("Bob", key="b" * 16)
    table.send(ada, Remove(bob))
    table.restart()
    with pytest.raises(Refused, match="removed"):
        table.join("Bob", key="b" * 16)


@pytest.mark.parametrize(("route", "rounds"), [("RR", 1), (FORK_ROUTE, 2)])
def test_at_a_shutdown_a_race_counts_only_if_somebody_has_finished(route, rounds):
    table, ada, _ = after_one_round()
    table.send(ada, Begin())
    table.carry_out(table.room.shut_down(table.now + 5, table.now, is_kept=True))
    table.walk(ada, route)
    table.wait(60)
    table.send(ada, Begin())
    assert table.last(ada, Error).code == "not_now" and table.room.phase is Phase.RESULTS
    assert table.room.cup.played == len(table.saved) == rounds
    assert table.room.snapshot().is_cut_off == (rounds == 1)


def test_the_maker_of_a_permanent_room_is_host_whenever_present():
    table = Table(maker=MAKER)
    bob = table.join("Bob")
    assert table.state(bob).host == bob and table.state(bob).permanent
    maker = table.join(key=MAKER)
    table.send(maker, HandOver(bob))
    assert table.state(bob).host == maker
    table.drop(maker)
    table.wait(6)
    table.send(bob, Remove(maker))
    assert table.state(bob).host == bob and table.last(bob, Error).code == "not_host"
    assert table.come_back(maker) == table.state(bob).host


def test_a_permanent_room_opens_another_day_with_its_settings_and_wins():
    table = Table(maker=MAKER, rounds=3)
    maker = table.join(key=MAKER)
    table.send(maker, Amend({"hints": 9}))
    table.send(maker, Ready())
    table.walk(maker, FORK_ROUTE)
    table.drop(maker, on_purpose=True)
    table.wait(EMPTY_FOR + 1)
    assert table.room.closed
    table.restart()
    state = table.state(table.join(key=MAKER))
    assert (state.phase, state.cup, state.settings.hints) == (Phase.LOBBY, None, 9)
    assert [it.wins for it in state.players] == [1]
