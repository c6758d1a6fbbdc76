import pytest

from mazerace.wire.to_client import Collected, Finish, Start, Tick
from tests.support.table import Table

MAZE = "C.S.G.C"


def test_everyone_hears_of_a_checkpoint_and_a_racer_who_returns_is_reminded():
    table = Table(MAZE, checkpoints=2)
    ada, bob = table.race("Ada", "Bob")
    assert table.last(ada, Start).maze.checkpoints == ((0, 0), (0, 6))
    table.walk(ada, "RRRRLR")
    assert table.all(bob, Collected) == [Collected(ada, 1)] and not table.all(bob, Finish)
    table.wait(0.1)
    assert table.last(bob, Tick).left == ((ada, 10),)
    table.join(token=table.token(ada))
    assert table.last(ada, Start).taken == (1,)
    assert table.all(table.join("Late"), Collected) == [Collected(ada, 1)]


def test_in_fog_checkpoints_are_known_but_a_rivals_progress_is_not():
    table = Table(MAZE, checkpoints=2, fog=1)
    watcher = table.join(watch=True)
    ada, bob = table.race("Ada", "Bob")
    table.walk(ada, "LL")
    table.join(token=table.token(bob))
    assert table.last(bob, Start).maze.checkpoints and not table.all(bob, Collected)
    assert table.all(ada, Collected) == table.all(watcher, Collected) == [Collected(ada, 0)]


async def test_quick_race_may_lead_to_a_room_with_checkpoints(site):
    hunt = await site.room(public=True, checkpoints=1)
    assert (await site.ask("/api/quick-race", {}))[1]["code"] == hunt


@pytest.mark.parametrize("given", [{"checkpoints": [[0, 6]]}, {}])
async def test_an_own_maze_keeps_its_checkpoints_or_gets_those_asked_for(site, given):
    maze = {"rows": ["......."], "start": [0, 0], "goal": [0, 4], **given}
    ada = await site.join(await site.room(maze=maze, checkpoints=2))
    results = await ada.race_alone()
    assert len(results["maze"]["checkpoints"]) == (1 if given else 2)
    assert results["standings"][0]["steps"] == results["shortest"]
