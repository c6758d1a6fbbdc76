"""Choosing how one's racer is drawn, and being known by it in a cup's table."""

from mazerace.wire.to_client import Error, Results
from mazerace.wire.to_server import Amend, ChooseLook, Ready
from tests.support.mazes import FORK_ROUTE
from tests.support.table import Table


def looks(table, who):
    table.wait(0.1)
    return {it.name: it.look for it in table.state(who).players}


def test_a_player_gets_the_look_that_they_ask_for_unless_another_player_has_it():
    table = Table(bots=1)
    ada = table.join("Ada", look=0)
    bob = table.join("Bob", look=0)
    assert looks(table, ada) == {"Snail": 1, "Ada": 0, "Bob": 2}
    table.send(bob, ChooseLook(0))
    assert "Somebody else" in table.last(bob, Error).message
    table.send(bob, ChooseLook(7))
    assert looks(table, ada)["Bob"] == 7


def test_a_cups_table_knows_a_player_who_came_back_and_drops_bots_that_have_gone():
    table = Table(rounds=3, bots=1)
    ada, bob = table.join("Ada"), table.join("Bob", key="b" * 16)
    for who in (ada, bob):
        table.send(who, Ready())
    for who in (bob, ada):
        table.walk(who, FORK_ROUTE)
    table.wait(2)
    assert len(table.last(ada, Results).cup.table) == 3
    table.drop(bob, on_purpose=True)
    table.send(ada, Amend({"bots": 0}))
    again = table.join("Bob", key="b" * 16, look=5)
    rows = table.last(again, Results).cup.table
    assert again != bob and [(it.name, it.id) for it in rows] == [("Bob", again), ("Ada", ada)]
    assert rows[0].look == 5
