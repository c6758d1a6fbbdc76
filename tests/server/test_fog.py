import json

import pytest

from mazerace import generate, shortest_path
from mazerace.racing.replay import disputes
from mazerace.racing.settings import MAX_SIGHT
from mazerace.wire.to_client import Reveal, Tick
from mazerace.wire.to_server import AskHint
from mazerace_server.room.fog_clock import MAX_WAIT_CREDIT_MS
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
    table.room.measured(ada, 250)
    table.walk(ada, "RLRL", gap=0.5)
    assert table.room.referee.race.racers[ada].run().gaps_ms == [500] * 4


def test_the_longest_waits_and_a_hint_among_them_leave_a_replay_that_verifies():
    table = Table("S" + "." * 199 + "G", fog=1)
    far, near = table.race("Far", "Near")
    table.room.measured(far, 250)
    for count in range(200):
        table.wait(0.25)
        if count == 199:
            table.send(far, AskHint())
        table.step(near, "RL"[count % 2])
        table.step(far, "R")
    table.wait(30)
    (race,) = table.saved
    assert race.standings()[0].time_ms == 50_000 - MAX_WAIT_CREDIT_MS - 250 + 3000
    assert disputes(replay_of(race)) == []
