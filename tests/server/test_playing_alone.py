"""Restarting, and bots that finish first."""

from mazerace.wire.to_client import Error, Results
from mazerace.wire.to_server import Ready, Restart
from tests.support.mazes import FORK_ROUTE
from tests.support.table import Table


def test_alone_against_bots_a_restart_begins_another_race_and_records_nothing():
    table = Table(bots=2)
    (ada,) = table.race("Ada")
    table.walk(ada, "RR")
    first = table.race_running
    table.send(ada, Restart())
    assert table.race_running is not first and not table.race_running.racers[ada].route
    assert table.save_orders == []


def test_nobody_can_restart_a_race_that_matters_to_somebody_else_or_to_a_cup():
    for table, names in ((Table(), ["Ada", "Bob"]), (Table(rounds=2), ["Ada"])):
        ada = table.race(*names)[0]
        race = table.race_running
        table.send(ada, Restart())
        assert table.race_running is race and table.last(ada, Error).code == "not_now"


def test_a_daily_try_cannot_be_restarted_but_practice_can():
    table = Table(daily=True)
    table.send(ada := table.join(key="k" * 16), Ready())
    race = table.race_running
    table.send(ada, Restart())
    assert table.race_running is race
    table.walk(ada, FORK_ROUTE)
    table.send(ada, Ready())
    race = table.race_running
    table.send(ada, Restart())
    assert table.race_running is not race


def test_a_bots_finish_leaves_a_person_all_their_time():
    table = Table(bots=1)
    (ada,) = table.race("Ada")
    table.wait(120)
    assert table.race_running.standings()[0].finished
    table.walk(ada, FORK_ROUTE)
    assert [it.finished for it in table.last(ada, Results).standings] == [True, True]
