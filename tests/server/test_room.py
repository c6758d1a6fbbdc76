import pytest

from mazerace.wire.to_client import (
    Error,
    Finish,
    Hint,
    Notice,
    Phase,
    Rejected,
    Results,
    Start,
    Tick,
    YourRun,
)
from mazerace.wire.to_server import Amend, AskHint, Begin, Join, Move, Ready, Remove, Skip
from mazerace_server.refused import Refused
from mazerace_server.room.room import EMPTY_FOR, IDLE_FOR
from mazerace_server.room.start_rules import READY_WAIT
from tests.support.mazes import FORK_ROUTE, LEFT, RIGHT
from tests.support.table import Table


def test_the_cycle_from_lobby_to_rematch():
    table = Table(countdown=3)
    ada, bob = table.join("Ada"), table.join("Bob")
    table.send(ada, Ready())
    assert table.state(bob).phase is Phase.LOBBY
    table.send(bob, Ready())
    table.wait(2.9)
    assert table.state(ada).phase is Phase.COUNTDOWN and not table.all(ada, Start)
    table.wait(0.1)
    assert table.last(ada, Start).maze.rows[1] == "#.....#"

    table.walk(bob, FORK_ROUTE)
    assert table.last(ada, Finish).id == bob
    table.walk(ada, FORK_ROUTE)
    assert [it.name for it in table.last(ada, Results).standings] == ["Bob", "Ada"]
    assert table.last(ada, YourRun).run.name == "Ada"
    assert [(it.wins, it.ready) for it in table.state(ada).players] == [(0, False), (1, False)]

    table.send(ada, Begin())
    table.wait(3)
    table.walk(bob, FORK_ROUTE)
    table.wait(30)
    assert [it.wins for it in table.state(ada).players] == [0, 2]


def test_the_race_ends_at_the_time_limit():
    table = Table(time_limit=10)
    (ada,) = table.race("Ada")
    table.wait(9.9)
    assert not table.all(ada, Results)
    table.wait(0.1)
    assert not table.last(ada, Results).standings[0].finished
    assert table.state(ada).players[0].wins == 0


def test_ticks_come_at_most_twenty_a_second_and_never_when_idle():
    table = Table(pace=30)
    ada, bob = table.race("Ada", "Bob")
    table.wait(1)
    assert not table.all(bob, Tick)
    table.walk(ada, "RL" * 15, gap=1 / 30)
    table.wait(5)
    assert 15 <= len(table.all(bob, Tick)) <= 21
    assert table.last(bob, Tick).racers == [(ada, 1, 1, 30)]


def test_a_refused_step_is_answered_with_the_true_position():
    table = Table()
    ada = table.join()
    table.step(ada, "R")
    table.send(ada, Ready())
    for letter in "URRR":
        table.step(ada, letter)
    answers = [(it.seq, it.reason, it.at) for it in table.all(ada, Rejected)]
    assert answers == [(1, "not_racing", None), (1, "wall", (1, 1)), (4, "too_fast", (1, 3))]


def test_a_repeated_or_overtaken_move_is_ignored():
    table = Table()
    (ada,) = table.race("Ada")
    for move in (Move(2, RIGHT), Move(2, RIGHT), Move(1, LEFT)):
        table.send(ada, move)
        table.wait(0.2)
    assert [tick.racers for tick in table.all(ada, Tick)] == [[(ada, 1, 2, 2)]]


def test_a_hint_goes_to_the_asker_alone_and_the_server_keeps_count():
    table = Table(hints=1)
    ada, bob = table.race("Ada", "Bob")
    table.send(ada, AskHint())
    table.send(ada, AskHint())
    assert [(hint.path[0], hint.hints_left) for hint in table.all(ada, Hint)] == [((1, 2), 0)]
    assert table.last(ada, Error).code == "no_hints"
    assert not table.all(bob, Hint)


def test_a_latecomer_watches_and_races_next_time():
    table = Table()
    (ada,) = table.race("Ada")
    table.walk(ada, "RR")
    bob = table.join("Bob")
    assert table.last(bob, Start).racers == [ada]
    assert table.last(bob, Tick).racers == [(ada, 1, 3, 2)]
    table.step(bob, "R")
    assert table.last(bob, Rejected).reason == "not_racing"
    table.send(bob, Ready())
    table.walk(ada, "RRDD")
    table.send(ada, Ready())
    assert table.last(bob, Start).racers == [ada, bob]


def test_a_full_room_still_takes_watchers_and_does_not_wait_for_them():
    table = Table(max_racers=1)
    ada = table.join("Ada")
    with pytest.raises(Refused, match="full"):
        table.join("Bob")
    bob = table.join("Bob", watch=True)
    table.send(ada, Ready())
    assert table.last(bob, Start).racers == [ada]


def test_a_wrong_protocol_is_refused():
    with pytest.raises(Refused, match="protocol 1"):
        Table().room.join(Join(2, "Ada"), 0)


def test_the_host_role_passes_to_a_person_rather_than_a_bot():
    table = Table()
    ada, bot, bob = table.join("Ada"), table.join("Snail", bot=True), table.join("Bob")
    assert table.state(bot).host == ada
    table.drop(ada, on_purpose=True)
    assert table.state(bot).host == bob


@pytest.mark.parametrize("order", [Begin(), Amend({}), Remove(1)])
def test_only_the_host_gives_orders(order):
    table = Table()
    table.join("Ada")
    bob = table.join("Bob")
    table.send(bob, order)
    assert table.last(bob, Error).code == "not_host"


def test_the_host_changes_settings_between_races_only():
    table = Table()
    ada = table.join()
    table.send(ada, Amend({"width": 20, "pace": 5, "countdown": 0}))
    assert table.state(ada).settings.width == 21
    table.send(ada, Ready())
    assert table.last(ada, Start).pace == 5
    table.send(ada, Amend({"pace": 10}))
    assert table.last(ada, Error).code == "not_now"


def test_a_daily_race_has_the_days_rules_whatever_is_asked():
    table = Table(daily=True, pace=30, hints=50, width=5)
    settings = table.state(table.join()).settings
    assert (settings.pace, settings.hints, settings.width) == (15, 3, 39)


def test_a_removed_player_cannot_come_straight_back():
    table = Table()
    ada, bob = table.join("Ada"), table.join("Bob", key="k" * 16)
    table.send(ada, Remove(bob))
    assert table.last(bob, Error).fatal
    assert [player.id for player in table.state(ada).players] == [ada]
    for credentials in ({"token": table.token(bob)}, {"key": "k" * 16}):
        with pytest.raises(Refused, match="removed"):
            table.join("Robert", **credentials)


def test_a_race_can_be_skipped_only_when_just_bots_are_running():
    table = Table()
    ada, _ = table.join("Ada"), table.join("Snail", bot=True)
    table.send(ada, Begin())
    table.send(ada, Skip())
    assert table.last(ada, Error).code == "not_now"
    table.walk(ada, FORK_ROUTE)
    table.send(ada, Skip())
    assert table.state(ada).phase is Phase.RESULTS


def test_an_idle_player_cannot_hold_the_lobby():
    table = Table()
    ada, _ = table.join("Ada"), table.join("Idle")
    table.send(ada, Ready())
    table.wait(READY_WAIT - 1)
    assert table.state(ada).starts_in_ms == pytest.approx(READY_WAIT * 1000, abs=60)
    assert not table.all(ada, Start)
    table.wait(1)
    assert table.all(ada, Start)


@pytest.mark.parametrize(("occupied", "lasts"), [(False, EMPTY_FOR), (True, IDLE_FOR)])
def test_an_unused_room_expires(occupied, lasts):
    table = Table()
    if occupied:
        table.join()
    table.wait(lasts - 1)
    assert not table.room.is_closed
    table.wait(1)
    assert table.room.is_closed and table.is_kept == occupied


def test_a_flurry_of_changes_is_announced_once():
    table = Table()
    ada, bob = table.join("Ada"), table.join("Bob")
    before = len(table.inboxes[bob])
    for count in range(99):
        table.send(ada, Ready(count % 2 == 0))
    assert table.state(bob).players[0].ready
    assert len(table.inboxes[bob]) == before + 1


def test_a_race_that_cannot_be_saved_yet_still_ends_and_says_so():
    table = Table()
    table.disk_works = False
    (ada,) = table.race("Ada")
    table.walk(ada, FORK_ROUTE)
    assert not table.last(ada, Results).saved and table.last(ada, Results).waiting
    assert table.last(ada, Notice).code == "save_waiting"


def test_shutting_down_gives_a_running_race_until_the_deadline():
    table = Table()
    (ada,) = table.race("Ada")
    table.carry_out(table.room.shut_down(5, table.now, is_stored=False))
    assert table.last(ada, Notice).code == "shutting_down"
    table.wait(4.9)
    assert not table.room.is_closed
    table.wait(0.1)
    assert table.room.is_closed and table.all(ada, Results) and table.last(ada, Error).fatal


def test_a_room_cannot_race_hundreds_of_times_a_minute():
    table = Table(time_limit=0.001)
    ada = table.join()
    for _ in range(600):
        table.send(ada, Begin())
        table.wait(0.1)
    assert 15 < len(table.saved) < 25


def test_a_host_cannot_spring_the_daily_maze_on_a_room():
    table = Table()
    ada = table.join()
    table.send(ada, Amend({"daily": True}))
    assert table.last(ada, Error).code == "bad_settings"


def test_a_watcher_cannot_skip_a_race_between_bots():
    table = Table()
    table.send(table.join("Snail", bot=True), Ready())
    watcher = table.join(watch=True)
    table.send(watcher, Skip())
    assert table.state(watcher).phase is Phase.RACING
