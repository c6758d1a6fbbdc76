import json

import pytest

from mazerace import generate, shortest_path
from mazerace.racing.replay import disputes
from mazerace.racing.rules import most_wait_credit_ms
from mazerace.settings.groups import MAX_SIGHT
from mazerace.wire.to_client import Chat, Finish, Notice, Results, Reveal, Start, Tick
from mazerace.wire.to_server import Amend, AskHint, Begin, Say
from tests.support.mazes import in_sight, replay_of
from tests.support.slow_link import time_in_fog
from tests.support.table import Table

HAIRPIN = """
    #########
    #S......#
    #######.#
    #G......#
    #########
"""


def revealed(table, who):
    return {(row, col) for reveal in table.all(who, Reveal) for row, col, _ in reveal.tiles}


def test_a_rival_is_shown_only_while_in_sight():
    table = Table(HAIRPIN, fog=2)
    ada, bob = table.race("Ada", "Bob")
    table.walk(ada, "RRRRRR")
    table.wait(0.1)
    assert [(tick.racers, tick.hidden) for tick in table.all(bob, Tick)] == [
        ([(ada, 1, 2, 1)], ()),
        ([(ada, 1, 3, 2)], ()),
        ([], (ada,)),
    ]
    table.walk(bob, "RRRR")
    table.wait(0.1)
    assert (ada, 1, 7, 6) in table.last(bob, Tick).racers


def test_a_watcher_sees_what_any_racer_has_uncovered():
    table = Table(HAIRPIN, fog=2)
    early = table.join("Early", watch=True)
    ada, bob = table.race("Ada", "Bob")
    table.walk(ada, "RRR")
    table.wait(0.1)
    late = table.join("Late", watch=True)
    assert (
        revealed(table, early)
        == revealed(table, late)
        == revealed(table, ada)
        > revealed(table, bob)
    )


def test_taking_a_seat_back_restores_what_was_seen_and_no_more():
    table = Table(HAIRPIN, fog=2)
    ada, bob = table.race("Ada", "Bob")
    table.walk(ada, "RRRRRRDD")
    table.walk(bob, "R")
    seen, token = revealed(table, bob), table.token(bob)
    table.inboxes.clear()
    table.join(token=token)
    assert revealed(table, bob) == seen
    assert table.last(bob, Tick).racers == [(bob, 1, 2, 1)]


async def test_the_bytes_that_a_racer_receives_give_nothing_else_away(site):
    seed = 987654321987
    maze = generate(21, 21, seed=seed)
    code = await site.room(width=21, height=21, fog=3, seed=seed, public=True)
    ada, bob = await site.join(code, "Ada"), await site.join(code, "Bob")
    await ada.send("begin")
    await ada.next("start")
    path = shortest_path(maze)[:25]
    await ada.follow(path)
    await ada.next("tick", racers=[[ada.id, *path[-1], 24]])
    await bob.send("ping")
    await bob.next("pong")

    for client, been in ((ada, path), (bob, path[:1])):
        wire = "".join(client.frames)
        assert not any(secret in wire for secret in (str(seed), "#", '"rows"', '"shortest"'))
        messages = [json.loads(frame) for frame in client.frames]
        in_view = in_sight(maze, 3, *been)
        tiles = [tile for message in messages for tile in message.get("tiles", [])]
        assert sorted(tiles) == sorted([*tile, maze.is_wall(tile)] for tile in in_view)
        ticks = (message for message in messages if message["type"] == "tick")
        assert {(row, col) for tick in ticks for _, row, col, _ in tick["racers"]} <= in_view
    assert str(seed) not in str(await site.ask("/api/rooms"))


@pytest.mark.parametrize("radius", range(1, MAX_SIGHT + 1))
@pytest.mark.parametrize(("algorithm", "think"), [("backtracker", 0.1), ("kruskal", 0.3)])
def test_the_same_run_takes_the_same_time_near_or_far(radius, algorithm, think):
    maze = generate(21, 15, algorithm, seed=radius)
    races = [time_in_fog(maze, radius, round_trip, think) for round_trip in (0.01, 0.2)]
    near, far = (race.standings()[0].time_ms for race in races)
    assert far == pytest.approx(near, rel=0.02)
    assert disputes(replay_of(races[1])) == []


def test_standing_where_all_is_known_earns_no_credit():
    table = Table(HAIRPIN, fog=12)
    (ada,) = table.race("Ada")
    table.room.note_round_trip(ada, 250)
    table.walk(ada, "RLRL", gap=0.5)
    assert table.race_running.racers[ada].run().gaps_ms == [500] * 4


def test_the_longest_waits_and_a_hint_among_them_leave_a_replay_that_verifies():
    table = Table("S" + "." * 199 + "G", fog=1)
    far, near = table.race("Far", "Near")
    table.room.note_round_trip(far, 250)
    for count in range(200):
        table.wait(0.25)
        if count == 199:
            table.send(far, AskHint())
        table.step(near, "RL"[count % 2])
        table.step(far, "R")
    table.wait(30)
    (race,) = table.saved
    assert race.standings()[0].time_ms == 50_000 - most_wait_credit_ms(1) - 250 + 3000
    assert disputes(replay_of(race)) == []


@pytest.mark.parametrize(("fog", "is_rated"), [(1, False), (2, False), (3, True), (12, True)])
def test_where_a_race_is_rated_a_faked_slow_link_gains_at_most_a_second(fog, is_rated):
    zigzag = " ".join("#" * row + ".." + "#" * (49 - row) for row in range(50))
    table = Table(f"S{zigzag[1:]} {'#' * 50}G", fog=fog)
    (ada,) = table.race("Ada")
    table.room.note_round_trip(ada, 5000)
    table.walk(ada, "RD" * 50, gap=0.25)
    (race,) = table.saved
    gained_ms = 25_000 - race.standings()[0].time_ms
    assert table.save_orders[0].settings.is_rated == is_rated
    assert 0 < gained_ms <= 1000 or not is_rated


@pytest.mark.parametrize(("public", "key"), [(True, None), (False, "the racer's own key")])
def test_a_watcher_who_could_be_a_racer_gets_only_progress_until_the_results(public, key):
    table = Table(HAIRPIN, fog=2, public=public)
    ada, bob = table.join("Ada", key="the racer's own key"), table.join("Bob")
    table.send(ada, Begin())
    spy = table.join("Spy", watch=True, key=key)
    table.walk(bob, "RRRRRRDDLLLLLL")
    table.send(bob, Say("it is a hairpin"))
    table.wait(0.1)
    assert table.last(spy, Start).progress_only and table.last(spy, Finish).id == bob
    assert table.last(spy, Tick).steps == ((bob, 14),)
    assert not any(tick.racers for tick in table.all(spy, Tick))
    assert not revealed(table, spy) and not table.all(spy, Chat)
    table.wait(30)
    assert table.last(spy, Results).maze.rows and table.all(spy, Chat)


@pytest.mark.parametrize("hiding", [{"fog": 3}, {"vary": True}, {"fog": 3, "seed": 7}])
def test_a_seed_that_guests_have_seen_is_dropped_when_it_would_be_hidden(hiding):
    table = Table(None, seed=7)
    table.send(ada := table.join(), Amend(hiding))
    assert table.room.setup.settings.flat.seed is None
    assert table.last(ada, Notice).code == "seed_dropped"
    table.send(ada, Amend({"seed": 8}))
    assert table.room.setup.settings.flat.seed == 8
