import csv
import io

import pytest

from mazerace.settings.modes import MODES, mode_of
from mazerace.wire.to_client import CupProgress, Phase, Results
from mazerace.wire.to_server import Amend, Begin, Ready, Remove
from mazerace_server.room.start_rules import CUP_BREAK
from tests.support.mazes import FORK_ROUTE
from tests.support.table import Table

KEY = "k" * 16


def win(table, *in_order):
    """Waits for the next round, which these racers finish one after another."""
    while table.phase is not Phase.RACING:
        table.wait(0.5)
    for who in in_order:
        table.walk(who, FORK_ROUTE)
    while table.phase is Phase.RACING:
        table.wait(0.5)
    return table.last(in_order[0], Results).cup


def points(cup):
    return [(row.name, row.points) for row in cup.table]


def test_a_cup_runs_by_itself_to_a_podium_and_one_key_begins_another():
    table = Table(rounds=2)
    ada, bob, cy = table.race("Ada", "Bob", "Cy")
    assert points(win(table, ada, bob)) == [("Ada", 10), ("Bob", 8), ("Cy", 0)]
    assert table.state(cy).starts_in_ms == pytest.approx(CUP_BREAK * 1000, abs=100)
    final = win(table, bob, cy, ada)
    assert (final.round, final.rounds) == (2, 2)
    assert [(it.name, it.points, it.gained, it.moved) for it in final.table] == [
        ("Bob", 18, 10, 1),
        ("Ada", 16, 6, -1),
        ("Cy", 8, 8, 0),
    ]
    table.wait(100)
    assert table.phase is Phase.RESULTS
    table.send(cy, Ready())
    assert points(win(table, cy))[0] == ("Cy", 10)


def test_outside_a_cup_there_is_no_table():
    table = Table()
    assert win(table, *table.race("Ada")) is None


@pytest.mark.parametrize("known_by", ["key", "token"])
def test_points_outlive_a_seat_and_a_latecomer_has_none(known_by):
    table = Table(rounds=3)
    ada, bob = table.join("Ada"), table.join("Bob", key=KEY if known_by == "key" else None)
    table.send(ada, Begin())
    win(table, bob, ada)
    table.drop(bob, on_purpose=True)
    bob = table.join("Robert", **{known_by: KEY if known_by == "key" else table.token(bob)})
    cy = table.join("Cy")
    assert points(table.last(cy, Results).cup) == [("Bob", 10), ("Ada", 8)]
    assert points(win(table, cy, bob, ada)) == [("Robert", 18), ("Ada", 14), ("Cy", 10)]


@pytest.mark.parametrize(
    ("rounds", "order"),
    [(["ABC", "CBA"], "CAB"), (["AB", "BA"], "BA")],
    ids=["the better best round", "the later round"],
)
def test_ties(rounds, order):
    table = Table(rounds=2)
    racers = dict(zip(sorted(order), table.race(*sorted(order)), strict=True))
    tables = [win(table, *map(racers.get, finish)) for finish in rounds]
    assert len({row.points for row in tables[-1].table}) == 1
    assert "".join(row.name for row in tables[-1].table) == order


def test_changes_in_mid_cup_keep_the_points_and_fewer_rounds_end_it():
    table = Table(rounds=5)
    (ada,) = table.race("Ada")
    win(table, ada)
    table.wait(10)
    table.send(ada, Amend({"hints": 0, "rounds": 3}))
    assert table.state(ada).starts_in_ms > 14_000
    assert points(cup := win(table, ada)) == [("Ada", 20)] and cup.rounds == 3
    table.send(ada, Amend({"rounds": 1}))
    assert (table.state(ada).cup, table.state(ada).starts_in_ms) == (CupProgress(2, 2), None)


def test_a_cup_waits_while_nobody_is_there():
    table = Table(rounds=3)
    (ada,) = table.race("Ada")
    win(table, ada)
    table.drop(ada)
    table.wait(30)
    assert len(table.saved) == 1 and table.phase is Phase.RESULTS


def test_a_varied_cup_takes_the_modes_in_turn():
    table = Table(**MODES["classic"].settings, rounds=4, vary=True)
    ada = table.join()
    table.send(ada, Ready())
    coming = [win(table, ada) and mode_of(table.state(ada).settings).name for _ in range(3)]
    assert coming == ["expert", "fog", "treasure"]


async def test_the_rooms_races_and_table_as_a_page_and_as_csv(site):
    code = await site.room(rounds=2)
    ada = await site.join(code, '=1+1;@李,"x')
    races = []
    for _ in range(2):
        ada.seq = 0
        races.append((await ada.race_alone())["race"])
    _, page = await site.ask(f"/api/rooms/{code}/races?limit=1")
    assert ([(it["race"], it["round"]) for it in page["items"]], page["next"]) == (
        [(races[1], 2)],
        1,
    )

    async def rows_of(what):
        async with site.http.get(f"/api/rooms/{code}/{what}.csv") as reply:
            return list(csv.DictReader(io.StringIO((await reply.read()).decode("utf-8-sig"))))

    name = "'=1+1;'@李,\"x"
    assert [(it["round"], it["name"]) for it in await rows_of("races")] == [
        ("1", name),
        ("2", name),
    ]
    assert [(it["name"], it["points"]) for it in await rows_of("table")] == [(name, "20")]


def test_the_table_tells_namesakes_apart_and_drops_a_player_who_was_removed():
    table = Table(rounds=3)
    racers = host, first, rude = table.race("Host", "Al", "Rude")
    for who in racers:
        table.walk(who, FORK_ROUTE)
    table.drop(first, on_purpose=True)
    table.send(host, Remove(rude))
    second = table.join("Al")
    table.send(host, Begin())
    for who in (host, second):
        table.walk(who, FORK_ROUTE)
    assert sorted(it.name for it in table.last(host, Results).cup.table) == ["Al", "Al (2)", "Host"]


def test_a_varied_cup_hides_the_seed_that_its_round_in_fog_will_follow_from():
    unvaried = Table(rounds=3, seed=100)
    assert unvaried.state(unvaried.join()).settings.seed == 100
    table = Table(rounds=3, vary=True, seed=100)
    assert table.state(table.join()).settings.seed is None
