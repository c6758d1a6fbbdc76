from random import Random
from statistics import mean

import pytest

from mazerace import generate, shortest_path
from mazerace.wire.to_client import Rejected
from mazerace.wire.to_server import Ready
from mazerace_client.bots.bot import Bot
from mazerace_client.bots.explorer import Explorer
from mazerace_client.bots.levels import LEVELS, Level
from mazerace_client.core.race.known_maze import KnownMaze
from tests.support.mazes import in_sight
from tests.support.network import eventually


def steps_taken(maze, level, fog=None):
    known = KnownMaze(maze.height, maze.width, maze.start, maze.goal) if fog else KnownMaze.of(maze)
    explorer, steps = Explorer(known, maze.start, LEVELS[level], Random(1)), 0
    while explorer.position != maze.goal:
        for tile in in_sight(maze, fog, explorer.position) if fog else ():
            known.learn(tile, maze.is_wall(tile))
        assert not maze.is_wall(explorer.choose().onward)
        steps += 1
    return steps


def test_bots_take_wrong_turns_and_better_bots_take_fewer():
    mazes = [generate(39, 21, seed=seed) for seed in range(25)]
    easy, medium, hard = (mean(steps_taken(maze, level) for maze in mazes) for level in LEVELS)
    assert easy > medium > hard > mean(len(shortest_path(maze)) - 1 for maze in mazes)


@pytest.mark.parametrize("fog", [None, 1, 4])
@pytest.mark.parametrize("algorithm", ["kruskal", "backtracker", "rows", "scatter"])
def test_a_bot_always_gets_there_in_the_end(algorithm, fog):
    mazes = [generate(21, 15, algorithm, seed, loops=0.3) for seed in range(6)]
    solvable = [maze for maze in mazes if shortest_path(maze)]
    assert solvable
    assert all(steps_taken(maze, "medium", fog) <= 2 * (~maze.walls).sum() for maze in solvable)


@pytest.mark.parametrize("fog", [None, 2])
async def test_a_bot_races_over_the_protocol_and_is_marked(site, fog):
    ada = await site.session(await site.room(fog=fog))
    bot, heard = Bot(ada.invite, "Hare", Level(4, 4, speed=1, thinking=0, names=())), []
    bot.session.listeners.append(heard.append)
    site.keep_running(bot.run())
    await eventually(lambda: len(ada.players) == 2)
    ada.send(Ready())
    await eventually(lambda: ada.race and ada.race.times_ms)
    assert ada.players[bot.session.you].bot
    assert not any(isinstance(message, Rejected) for message in heard)
