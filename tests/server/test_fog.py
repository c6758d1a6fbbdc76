import json

from mazerace import generate, shortest_path
from mazerace.wire.to_client import Reveal, Tick
from tests.support.mazes import in_sight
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
