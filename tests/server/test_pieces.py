"""Races among doors, portals, gates and ice, in a room."""

import pytest

from mazerace.settings.modes import MODES
from mazerace.wire.to_client import Error, Preview, Results, YourRun
from mazerace.wire.to_server import Amend, Ready
from tests.support.table import Table


def test_the_countdown_shows_the_ends_and_the_rules_to_latecomers_too():
    table = Table("S.1#1..G", countdown=3)
    (ada,) = table.race("Ada")
    bob = table.join("Bob")
    for who in (ada, bob):
        preview = table.last(who, Preview)
        assert (preview.start, preview.goal, preview.width) == ((0, 0), (0, 7), 8)
        assert list(preview.rules) == ["portals"]


def test_pieces_in_fog_are_refused_with_what_to_change():
    table = Table(fog=3)
    table.send(ada := table.join(), Amend({"checkpoints": 2}))
    assert table.state(ada).settings.checkpoints == 2
    table.send(ada, Amend({"doors": 1}))
    assert "turn off one or the other" in table.last(ada, Error).message


@pytest.mark.parametrize("mode", ["doors", "portals", "ice", "gates"])
def test_a_race_among_pieces_has_bots_results_and_a_medal(mode):
    table = Table(None, **MODES[mode].settings, seed=1, bots=1, bot_level="hard")
    (ada,) = table.race("Ada")
    race = table.race_running
    table.wait(60)
    table.walk(ada, race.course.route)
    bot = table.last(ada, Results).standings[0]
    assert bot.bot and bot.finished
    table.send(ada, Ready())
    table.walk(ada, table.race_running.course.route)
    table.wait(1)
    assert table.last(ada, YourRun).medal == "gold"
    assert table.last(ada, Results).medal_scores.gold < 650


def test_a_varied_cup_goes_through_every_mode():
    table = Table(None, **MODES["sprint"].settings, rounds=len(MODES), vary=True, time_limit=1)
    ada = table.join()
    for _ in MODES:
        table.send(ada, Ready())
        table.wait(2)
    pieces = [list(it.race.course.maze.pieces.rules()) for it in table.save_orders]
    assert pieces[4:] == [["checkpoints"], ["doors"], ["portals"], ["ice"], ["gates"]]


@pytest.mark.parametrize(
    ("pieces", "settings", "words"),
    [
        ({"gates": [{"at": [1, 1], "dir": "down"}]}, {}, "gets to 1,1 can never finish"),
        ({"ice": [[1, 0]]}, {}, "1,0"),
        ({"doors": [{"door": [0, 3]}]}, {}, "0,3"),
        ({"portals": [[[0, 3]]]}, {}, "0,3"),
        ({"ice": [[0, 2]]}, {"fog": 3}, "can't be raced in fog"),
        ({}, {"doors": 1}, "place other pieces in the workshop"),
    ],
)
async def test_an_own_maze_that_cannot_be_raced_is_refused(site, pieces, settings, words):
    maze = {"rows": ["......", "#.####", "#.####"], "start": [0, 0], "goal": [0, 5], **pieces}
    reply = await site.http.post(f"{site.url}/api/rooms", json={"maze": maze, **settings})
    assert reply.status == 400 and words in await reply.text()


def test_a_varied_cup_with_its_ends_in_the_corners_goes_on_to_the_next_mode():
    settings = MODES["expert"].settings | {"ends": "corners"}
    table = Table(None, **settings, rounds=2, vary=True, time_limit=1)
    (ada,) = table.race("Ada")
    table.wait(2)
    assert table.state(ada).about.startswith("Fog")


async def test_a_room_can_go_back_to_its_own_maze_after_a_mode_with_pieces(site):
    maze = {"rows": ["......"], "start": [0, 0], "goal": [0, 5]}
    ada = await site.join(await site.room(maze=maze))
    await ada.send("amend", settings=MODES["doors"].settings)
    await ada.send("amend", settings={"own_maze": True})
    assert (await ada.race_alone())["maze"] == maze
