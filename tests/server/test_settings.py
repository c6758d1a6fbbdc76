"""Changing a room's settings, by clients old and new."""

import msgspec
import pytest

from mazerace import generate
from mazerace.racing.dials import DIALS
from mazerace.racing.replay import read_replay
from mazerace.racing.settings import SEEDS, Settings
from mazerace.wire.to_client import Error
from mazerace.wire.to_server import Amend, Configure, Ready
from tests.support import first_release
from tests.support.mazes import replay_of
from tests.support.table import Table


def test_amend_changes_only_what_it_names():
    table = Table(pace=5, hints=9)
    ada = table.join()
    table.send(ada, Amend({"hints": 1}))
    assert table.state(ada).settings == Settings(pace=5, hints=1, countdown=0)


def test_configure_returns_what_it_leaves_out_to_the_default():
    table = Table(pace=5, hints=9)
    ada = table.join()
    table.send(ada, Configure({"hints": 1}))
    assert table.state(ada).settings == Settings(hints=1)


def test_a_seed_hidden_by_fog_survives_the_settings_being_sent_back():
    table = Table(fog=3, seed=7)
    ada = table.join()
    shown = msgspec.to_builtins(table.state(ada).settings)
    assert shown["seed"] is None
    table.send(ada, Configure(shown | {"pace": 5}))
    assert (table.room.setup.settings.seed, table.room.setup.settings.pace) == (7, 5)
    table.send(ada, Amend({"seed": None}))
    assert table.room.setup.settings.seed is None


@pytest.mark.parametrize("kind", ["configure", "amend"])
async def test_a_setting_out_of_range_is_named(site, kind):
    ada = await site.join(await site.room())
    await ada.send(kind, settings={"pace": 99})
    assert "pace must be at most 30" in (await ada.next("error", code="bad_message"))["message"]


@pytest.mark.parametrize(("first", "second"), [(7, 8), (SEEDS - 1, 0)])
def test_every_replay_names_the_seed_of_its_own_maze(first, second):
    table = Table(None, seed=first, time_limit=1)
    ada = table.join()
    for message in (Ready(), Ready(), Amend({"seed": 50}), Ready()):
        table.send(ada, message)
        table.wait(2)
    replays = [read_replay(replay_of(race).encode()) for race in table.saved]
    assert [replay.settings.seed for replay in replays] == [first, second, 50]
    assert all(it.maze.to_maze() == generate(39, 21, seed=it.settings.seed) for it in replays)


async def test_each_side_names_its_features_and_unknown_ones_are_ignored(site):
    client = await site.connect(await site.room())
    await client.send("join", protocol=1, name="Ada", features=["teleporting"])
    assert "amend" in (await client.next("welcome"))["features"]


def test_configure_keeps_what_the_first_release_cannot_know_of():
    table = Table(difficulty="hard", checkpoints=2)
    ada = table.join()
    table.send(ada, Configure(msgspec.to_builtins(first_release.Settings(pace=5))))
    assert table.room.setup.settings == Settings(pace=5, difficulty="hard", checkpoints=2)


def test_an_old_client_that_picks_an_algorithm_gets_it():
    table = Table(difficulty="hard")
    ada = table.join()
    table.send(ada, Amend({"algorithm": "wilson"}))
    assert "not both" in table.last(ada, Error).message
    table.send(ada, Configure({"algorithm": "wilson"}))
    assert table.room.setup.settings == Settings(algorithm="wilson")


@pytest.mark.parametrize("dial", DIALS, ids=lambda dial: dial.label)
def test_the_room_takes_every_option_that_a_lobby_offers(dial):
    table = Table()
    ada = table.join()
    for option in dial.options:
        table.send(ada, Amend(option.changes))
        assert option.is_set_in(table.room.setup.settings)
