"""What a room keeps through a restart, and permanent rooms, on a fake clock."""

import json
from pathlib import Path

import pytest

from mazerace.wire.to_client import Error, Notice, Phase, Results, Start
from mazerace.wire.to_server import Amend, Begin, HandOver, Readmit, Ready, Remove
from mazerace_server.refused import Refused
from mazerace_server.room.room import EMPTY_FOR
from mazerace_server.room.rulings import Ruling, RulingKind, name_digest
from mazerace_server.room.snapshot import VERSION
from mazerace_server.room.snapshot_reading import read_snapshot
from mazerace_server.room.start_rules import RERUN_BREAK
from tests.support.mazes import FORK_ROUTE
from tests.support.table import Table

FIXTURES = Path(__file__).parents[1] / "fixtures"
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
    table.carry_out(table.room.shut_down(table.now + 5, table.now, is_stored=True))
    table.walk(ada, route)
    table.wait(60)
    table.send(ada, Begin())
    assert table.last(ada, Error).code == "not_now" and table.phase is Phase.RESULTS
    assert table.room.scoreboard.cup.played == len(table.saved) == rounds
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
    assert table.room.is_closed
    table.stored = table.stored.after_long_closure()
    table.restart()
    state = table.state(table.join(key=MAKER))
    assert (state.phase, state.cup, state.settings.hints) == (Phase.LOBBY, None, 9)
    assert [it.wins for it in state.players] == [1]


def test_a_room_that_everybody_has_left_keeps_its_owner_settings_and_cup():
    table, ada, bob = after_one_round(hints=7)
    for who in (ada, bob):
        table.drop(who)
    table.wait(EMPTY_FOR)
    assert table.room.is_closed and table.is_kept
    table.restart()
    bob, ada = table.come_back(bob), table.come_back(ada)
    assert (table.state(ada).host, table.state(ada).settings.hints) == (ada, 7)
    table.send(ada, Begin())
    for who in (bob, ada):
        table.walk(who, FORK_ROUTE)
    assert [row.points for row in table.last(ada, Results).cup.table] == [20, 16]


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_room_stored_in_any_version_keeps_everything(version):
    """The sample is of a second cup's first round, after one player was muted and one removed."""
    table = Table()
    table.stored = read_snapshot((FIXTURES / f"room-{version}.json").read_bytes())
    table.restart()
    bob, ada = table.join("Bob", key="b" * 16), table.join("Ada", key="a" * 16)
    state = table.state(ada)
    assert [(it.name, it.wins, it.muted, it.owner) for it in state.players] == [
        ("Ada", 1, False, True),
        ("Bob", 2, True, False),
    ]
    assert [(it.name, it.points) for it in table.last(bob, Results).cup.table] == [
        ("Bob", 10),
        ("Ada", 8),
    ]
    with pytest.raises(Refused, match="removed"):
        table.join("Cy", key="c" * 16)
    table.send(ada, Readmit(state.removed[0].id))
    assert table.join("Cy", key="c" * 16) and len(table.room.scoreboard.history) == 3


def test_the_table_of_an_earlier_cup_in_version_1_can_still_be_saved():
    old = json.loads((FIXTURES / "room-1.json").read_bytes())
    rows = [("Ada", 24, 1), ("Bob", 24, 0), ("Cy", 0, 0)]
    old["scores"]["cup"] = None
    old["scores"]["table"] = [
        {
            "name": name,
            "points": points,
            "id": 1,
            "bot": False,
            "gained": 0,
            "moved": 0,
            "wins": wins,
        }
        for name, points, wins in rows
    ]
    table = Table()
    table.stored = read_snapshot(json.dumps(old).encode())
    table.restart()
    assert [(it.name, it.points, it.wins) for it in table.room.scoreboard.latest_table()] == rows
    table.room.apply_rulings([Ruling(1, RulingKind.ERASE_UNIDENTIFIED, name_digest("ada"))], 0)
    assert table.room.scoreboard.latest_table()[0].name == "Erased player"
    table.room.apply_rulings([Ruling(2, RulingKind.STRIKE, old["scores"]["history"][1][0])], 0)
    assert table.room.scoreboard.latest_table() == []
