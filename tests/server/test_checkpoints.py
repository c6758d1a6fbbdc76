import pytest

from mazerace.wire.to_client import Checkpoint, Error, Finish, Start, Tick
from mazerace.wire.to_server import Amend
from mazerace_server.refused import Refused
from tests.support.table import Table

MAZE = "C.S.G.C"


def test_everyone_hears_of_a_checkpoint_and_a_racer_who_returns_is_reminded():
    table = Table(MAZE, checkpoints=2)
    ada, bob = table.race("Ada", "Bob")
    assert table.last(ada, Start).maze.checkpoints == ((0, 0), (0, 6))
    table.walk(ada, "RRRRLR")
    assert table.all(bob, Checkpoint) == [Checkpoint(ada, 1)] and not table.all(bob, Finish)
    table.wait(0.1)
    assert table.last(bob, Tick).left == ((ada, 10),)
    table.join(token=table.token(ada))
    assert table.last(ada, Start).taken == (1,)
    assert table.all(table.join("Late"), Checkpoint) == [Checkpoint(ada, 1)]


def test_in_fog_checkpoints_are_known_but_a_rivals_progress_is_not():
    table = Table(MAZE, checkpoints=2, fog=1)
    watcher = table.join(watch=True)
    ada, bob = table.race("Ada", "Bob")
    table.walk(ada, "LL")
    table.join(token=table.token(bob))
    assert table.last(bob, Start).maze.checkpoints and not table.all(bob, Checkpoint)
    assert table.all(ada, Checkpoint) == table.all(watcher, Checkpoint) == [Checkpoint(ada, 0)]


def test_a_client_without_the_feature_may_watch_but_not_race():
    table = Table(MAZE, checkpoints=2)
    with pytest.raises(Refused, match="upgrade it, or open the invite in a browser"):
        table.join(features=())
    table.join(features=(), watch=True)


def test_they_cannot_be_turned_on_over_such_a_racers_head():
    table = Table()
    ada, _ = table.join("Ada"), table.join("Old", features=())
    table.send(ada, Amend({"checkpoints": 1}))
    assert "Old's Maze Race is too old" in table.last(ada, Error).message
    assert table.room.setup.settings.checkpoints == 0


async def test_quick_race_passes_over_checkpoints_and_makes_a_medium_room(site):
    hunt = await site.room(public=True, checkpoints=1)
    code = (await site.ask("/api/quick-race", {}))[1]["code"]
    assert code != hunt and site.rooms[code].room.setup.settings.difficulty == "medium"


@pytest.mark.parametrize("given", [{"checkpoints": [[0, 6]]}, {}])
async def test_an_own_maze_keeps_its_checkpoints_or_gets_those_asked_for(site, given):
    maze = {"rows": ["......."], "start": [0, 0], "goal": [0, 4], **given}
    ada = await site.join(await site.room(maze=maze, checkpoints=2), features=["checkpoints"])
    results = await ada.race_alone()
    assert len(results["maze"]["checkpoints"]) == (1 if given else 2)
    assert results["standings"][0]["steps"] == results["shortest"]
