"""Changing a room's settings."""

import pytest

from mazerace import generate
from mazerace.racing.replay import Replay
from mazerace.settings.controls import CONTROLS
from mazerace.settings.flat import SEED_LIMIT, FlatSettings
from mazerace.version import VERSION
from mazerace.wire.to_client import Error
from mazerace.wire.to_server import Amend, Ready
from tests.support.table import Table


def test_amend_changes_only_what_it_names():
    table = Table(pace=5, hints=9)
    ada = table.join()
    table.send(ada, Amend({"hints": 1}))
    assert table.state(ada).settings == FlatSettings(pace=5, hints=1, countdown=0)


def test_a_seed_hidden_by_fog_survives_other_changes():
    table = Table(fog=3, seed=7)
    ada = table.join()
    table.send(ada, Amend({"pace": 5}))
    assert table.state(ada).settings.seed is None and table.room.setup.settings.flat.seed == 7


async def test_a_setting_out_of_range_is_named(site):
    ada = await site.join(await site.room())
    await ada.send("amend", settings={"pace": 99})
    error = await ada.next("error", code="bad_message")
    assert error["message"].endswith("the value of pace must be from 1 to 30, not 99.0.")


@pytest.mark.parametrize(("first", "second"), [(7, 8), (SEED_LIMIT - 1, 0)])
def test_every_replay_names_the_seed_of_its_own_maze(first, second):
    table = Table(None, seed=first, time_limit=1)
    ada = table.join()
    for message in (Ready(), Ready(), Amend({"seed": 50}), Ready()):
        table.send(ada, message)
        table.wait(2)
    replays = [Replay.of(it.race, it.settings.flat, it.race_id, None) for it in table.save_orders]
    assert [replay.settings.seed for replay in replays] == [first, second, 50]
    assert all(it.maze.to_maze() == generate(39, 21, seed=it.settings.seed) for it in replays)


def test_an_algorithm_and_a_difficulty_are_refused_together():
    table = Table(difficulty="hard")
    table.send(ada := table.join(), Amend({"algorithm": "wilson"}))
    assert "not both" in table.last(ada, Error).message


@pytest.mark.parametrize("control", CONTROLS, ids=lambda control: control.label)
def test_the_room_takes_every_option_that_a_lobby_offers(control):
    table = Table()
    ada = table.join()
    for option in control.options:
        table.send(ada, Amend(option.changes))
        assert option.changes.items() <= vars(table.state(ada).settings).items()


@pytest.mark.parametrize(
    ("version", "answer"),
    [(None, "welcome"), (VERSION, "welcome"), ("99.0", "welcome"), ("1.0.0", "error")],
)
async def test_only_a_client_that_says_it_is_too_old_is_told_to_upgrade(site, version, answer):
    client = await site.connect(await site.room(checkpoints=2))
    await client.send("join", protocol=1, name="Ada", version=version, features=["ignored"])
    assert (await client.next(answer)).get("code", "upgrade") == "upgrade"
