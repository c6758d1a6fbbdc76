import asyncio
import json

import pytest
from websockets.asyncio.server import serve

from mazerace import generate, shortest_path
from mazerace.wire.to_client import Rejected, Start, Tick
from mazerace.wire.to_server import AskHint, Join, Ready
from mazerace_client.core.errors import UserError
from mazerace_client.core.network import link
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.session import Session
from tests.support.mazes import RIGHT, corridor, directions
from tests.support.network import PATIENCE, eventually


async def started(session):
    session.send(Ready())
    await eventually(lambda: session.race)
    return session.race


async def test_an_honest_client_is_never_rejected_under_100_ms_of_jitter(site):
    proxy = await site.proxy(delay=0.05, jitter=0.1)
    ada = await site.session(await site.room(maze=corridor(70)), port=proxy.port, one_step=False)
    runner = (await started(ada)).runner
    ada.press(RIGHT)
    assert runner.position == (0, 1), "the racer moves before the server has heard"
    await eventually(lambda: ada.results)
    assert ada.results.standings[0].steps == 70
    assert not any(isinstance(message, Rejected) for message in ada.heard)
    assert runner.corrections == 0


async def test_in_fog_prediction_holds_over_a_slow_link(site):
    proxy = await site.proxy(delay=0.05)
    code = await site.room(width=9, height=9, seed=2, fog=3, algorithm="backtracker")
    ada = await site.session(code, port=proxy.port)
    runner = (await started(ada)).runner
    for direction in directions(shortest_path(generate(9, 9, "backtracker", 2))):
        ada.press(direction)
    await eventually(lambda: ada.results)
    assert ada.results.standings[0].finished and runner.corrections == 0


async def test_the_measured_round_trip_is_credited_and_shown(site):
    proxy = await site.proxy(delay=0.1)
    ada = await site.session(await site.room(maze=corridor(5)), port=proxy.port, one_step=False)
    await started(ada)
    ada.press(RIGHT)
    await eventually(lambda: ada.results and ada.ping_ms)
    assert 200 <= ada.your_run.run.lag_ms <= 250 and ada.ping_ms >= 200


@pytest.mark.parametrize("mishap", ["cut", "go_silent"])
async def test_the_client_takes_its_seat_back_by_itself(site, monkeypatch, mishap):
    monkeypatch.setattr(link, "PING_EVERY", 0.1)
    monkeypatch.setattr(link, "DEAD_AFTER", 1)
    proxy = await site.proxy()
    ada = await site.session(await site.room(maze=corridor(6)), port=proxy.port)
    before = await started(ada)
    for _ in range(3):
        ada.press(RIGHT)
    await eventually(lambda: before.runner.position == (0, 3))
    ada.send(AskHint())
    await eventually(lambda: before.hints_left == 2)

    start = before.start
    getattr(proxy, mishap)()
    await eventually(lambda: ada.race.start is not start and ada.caught_up)
    assert (ada.race.hints_left, ada.race.trail) == (2, {(0, 0), (0, 1), (0, 2), (0, 3)})
    for _ in range(3):
        ada.press(RIGHT)
    await eventually(lambda: ada.results)
    assert [(it.steps, it.hints) for it in ada.results.standings] == [(6, 1)]


@pytest.mark.parametrize("fog", [None, 3])
async def test_a_run_that_a_drop_cut_short_goes_on_by_itself(site, fog):
    proxy = await site.proxy(delay=0.05)
    code = await site.room(maze=corridor(20), fog=fog, pace=15)
    ada = await site.session(code, port=proxy.port, one_step=False)
    runner = (await started(ada)).runner
    ada.press(RIGHT)
    await eventually(lambda: runner.position >= (0, 4))
    proxy.trickle()
    proxy.cut()
    await eventually(lambda: ada.results)
    assert sum(isinstance(message, Start) for message in ada.heard) == 2
    assert (ada.results.standings[0].steps, runner.corrections) == (20, 0)


async def test_a_slide_carries_on_after_a_drop(site):
    proxy = await site.proxy(delay=0.05)
    rink = corridor(20) | {"ice": [[0, col] for col in range(1, 20)]}
    ada = await site.session(await site.room(maze=rink, pace=15), port=proxy.port)
    runner = (await started(ada)).runner
    ada.press(RIGHT)
    await eventually(lambda: runner.position >= (0, 4))
    proxy.cut()
    await eventually(lambda: ada.results)
    assert sum(isinstance(message, Start) for message in ada.heard) == 2
    assert (ada.results.standings[0].steps, runner.corrections) == (20, 0)


async def test_a_key_counts_from_the_moment_that_the_client_says_it_has_caught_up(site):
    proxy = await site.proxy()
    ada = await site.session(await site.room(maze=corridor(4), fog=2, pace=3), port=proxy.port)
    await started(ada)
    ada.press(RIGHT)
    await eventually(lambda: any(isinstance(message, Tick) for message in ada.heard))
    proxy.trickle()
    proxy.cut()
    async with asyncio.timeout(PATIENCE):
        await ada.until(lambda: not ada.caught_up)
        await ada.until(lambda: ada.caught_up)
    ada.press(RIGHT)
    assert ada.race.runner.position == (0, 2)
    ada.press(RIGHT)
    ada.press(RIGHT)
    await eventually(lambda: ada.results)
    assert ada.results.standings[0].steps == 4


async def test_a_client_whose_seat_is_taken_over_does_not_fight_for_it(site):
    code = await site.room()
    ada = await site.session(code)
    await site.join(code, token=ada.heard[0].token)
    with pytest.raises(UserError, match="taken back"):
        await ada.task


def session_at(server):
    port = server.sockets[0].getsockname()[1]
    return Session(Invite(f"http://127.0.0.1:{port}", "ACDEFH"), Join(1, "Ada"))


async def test_a_server_that_talks_nonsense_is_survived():
    room = {"type": "room", "code": "ACDEFH", "phase": "racing", "host": 1, "settings": {}}
    start = {"type": "start", "pace": 15, "racers": [1, 2], "fog": None, "elapsed_ms": 0}
    start |= {"ends_at_ms": 9, "hints_left": 1, "steps": 0, "seq": 0}
    start |= {"race": "0" * 16, "route": "", "taken": []}
    maze = corridor(5) | {"width": 6, "height": 1}
    script = [
        {"type": "welcome", "you": 1, "token": "t"},
        room | {"players": [{"id": 1, "name": "Ada", "ready": False}]},
        room | {"players": [{"id": 1, "name": "\x1b]0;title\x07", "ready": False}]},
        start | {"maze": maze},
        start | {"maze": maze | {"rows": ["..", "?"]}},
        start | {"maze": maze | {"rows": None, "goal": [99, 99]}},
        start | {"maze": maze, "pace": 0},
        {"type": "tick", "racers": [[1, 99, 99, 1], [2, 99, 0, 1], [7, 0, 1, 1]]},
        {"type": "rejected", "seq": 1, "reason": "wall", "at": [99, 99]},
        {"type": "reveal", "tiles": [[99, 99, True]]},
        {"type": "hint", "path": [[99, 99]], "hints_left": 0},
        {"type": "from the future"},
        [],
        {"type": "error", "code": "x", "message": "\x1b[2J", "fatal": True},
        {"type": "error", "code": "x", "message": "The end.", "fatal": True},
    ]

    async def talk(socket):
        await socket.send(b"\xff")
        for message in script:
            await socket.send(json.dumps(message))
        await socket.wait_closed()

    async with serve(talk, "127.0.0.1", 0) as server:
        session = session_at(server)
        with pytest.raises(UserError, match="The end"):
            await asyncio.wait_for(session.run(), 10)
    assert session.players[1].name == "Ada"
    assert (session.race.runner.position, session.race.rank(2)) == ((0, 0), (1, 5))


async def test_a_redirect_is_not_followed_with_our_key(site):
    def redirect(connection, request):
        response = connection.respond(307, "")
        response.headers["Location"] = f"ws://127.0.0.1:{site.port}/rooms/{code}/ws"
        return response

    code = await site.room()
    async with serve(None, "127.0.0.1", 0, process_request=redirect) as server:
        with pytest.raises(UserError, match="not a working Maze Race server"):
            await asyncio.wait_for(session_at(server).run(), 10)


async def test_a_server_that_never_says_welcome_is_given_up_on(monkeypatch):
    async def babble(socket):
        while True:
            await socket.send("?")
            await asyncio.sleep(0.05)

    monkeypatch.setattr(link, "DEAD_AFTER", 0.5)
    async with serve(babble, "127.0.0.1", 0) as server:
        with pytest.raises(UserError, match="Could not connect"):
            await asyncio.wait_for(session_at(server).run(), 10)
