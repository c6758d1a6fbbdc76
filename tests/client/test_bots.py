from statistics import mean

import pytest

from mazerace.bots.levels import LEVELS, Level
from mazerace.bots.pilot import piloted
from mazerace.settings.flat import FlatSettings
from mazerace.settings.modes import USUAL
from mazerace.wire.to_client import Rejected, Tick
from mazerace.wire.to_server import Ready
from mazerace_client.bots.bot import Bot
from tests.support.bots import bot_race
from tests.support.network import eventually


def test_bots_take_wrong_turns_and_better_bots_take_fewer():
    easy, medium, hard = (
        mean(len(bot_race(USUAL, level, seed)[1].wrong_turns) for seed in range(40))
        for level in LEVELS
    )
    assert easy > medium > hard > 0.2


@pytest.mark.parametrize("checkpoints", [0, 3])
@pytest.mark.parametrize("fog", [None, 1, 4])
@pytest.mark.parametrize("algorithm", ["kruskal", "backtracker", "rows", "scatter"])
def test_a_bot_always_gets_there_in_the_end(algorithm, fog, checkpoints):
    settings = FlatSettings(
        width=21, height=15, algorithm=algorithm, loops=0.3, fog=fog, checkpoints=checkpoints
    )
    for level, seed in zip([*LEVELS] * 2, range(6), strict=True):
        standing = bot_race(settings, level, seed)[0]
        assert standing.finished
        assert standing.steps <= 2 * 21 * 15 * (1 + checkpoints)


@pytest.mark.parametrize("fog", [None, 2])
async def test_a_bot_races_over_the_protocol_and_is_marked(site, fog):
    ada = await site.session(await site.room(fog=fog, checkpoints=1))
    level = Level(4, 4, speed=1, thinking=0, plans_ahead=True, misplans=0, slips=0, names=())
    bot, heard = Bot(ada.invite, "Hare", piloted(level)), []
    bot.session.listeners.append(heard.append)
    site.keep_running(bot.run())
    await eventually(lambda: len(ada.players) == 2)
    ada.send(Ready())
    await eventually(lambda: ada.race and ada.race.times_ms)
    assert ada.players[bot.session.you].bot
    assert bot.session.you in ada.race.times_ms
    assert any(isinstance(message, Tick) for message in heard)
    assert not any(isinstance(message, Rejected) for message in heard)
