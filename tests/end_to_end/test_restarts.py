"""Real servers that are killed, stopped and frozen under real clients."""

import asyncio
import signal

import pytest

from mazerace.wire.to_client import Notice, Phase, Welcome
from mazerace.wire.to_server import Ready
from tests.support.browser import button, join, racing, sees
from tests.support.mazes import RIGHT, corridor
from tests.support.network import eventually
from tests.support.postgres import PASSWORD, needs_postgres
from tests.support.processes import posix_only
from tests.support.programs import CHROMIUM, needs

pytestmark = posix_only

KEY = "the key of a daily racer"


async def stop(site, how):
    site.process.send_signal(how)
    await asyncio.to_thread(site.process.wait, 20)


async def race(*sessions):
    before = sessions[0].results
    for session in sessions:
        session.send(Ready())
    for session in sessions:
        await eventually(lambda session=session: session.race and session.caught_up)
        session.press(RIGHT)
    await eventually(lambda: all(it.results not in (None, before) for it in sessions))
    await eventually(lambda: all(it.phase is Phase.RESULTS for it in sessions))
    return sessions[0].results


def welcomes(session):
    return [message.you for message in session.heard if isinstance(message, Welcome)]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
async def test_a_restart_keeps_the_evening_and_runs_the_cut_off_round_again(start_server, how):
    site = await start_server()
    code = await site.room(maze=corridor(4), rounds=2)
    ada, bob = [await site.session(code, name, one_step=False) for name in ("Ada", "Bob")]
    first = await race(ada, bob)
    ada.send(Ready())
    bob.send(Ready())
    await eventually(lambda: ada.race)
    await site.room()  # this is answered once all that came before it is stored
    await stop(site, how)

    site = await start_server(port=site.port)
    await eventually(lambda: all(len(welcomes(it)) == 2 and it.results for it in (ada, bob)))
    assert (welcomes(ada), welcomes(bob), ada.room.host) == ([1, 1], [2, 2], 1)
    assert ada.results.cup == first.cup
    await eventually(lambda: "cut_off" in [it.code for it in bob.heard if isinstance(it, Notice)])
    second = await race(ada, bob)
    assert second.cup.round == 2 and sum(row.points for row in second.cup.table) >= 36
    listed = (await site.ask(f"/api/rooms/{code}/races"))[1]["items"]
    assert [it["race"] for it in listed] == [second.race, first.race]


async def test_a_daily_attempt_goes_back_if_the_server_dies_in_it(start_server):
    site = await start_server()
    ada = await site.join(await site.room(daily=True), key=KEY)
    await ada.send("ready")
    await ada.next("start")
    assert not (await (await site.join(await site.room(daily=True), key=KEY)).next("daily"))[
        "counts"
    ]
    await stop(site, signal.SIGKILL)
    site = await start_server(port=site.port)
    assert (await (await site.join(await site.room(daily=True), key=KEY)).next("daily"))["counts"]


@needs(CHROMIUM, "Chromium")
async def test_a_browser_is_back_in_its_seat_and_told_why(start_server, visit):
    site = await start_server()
    page = await visit(f"{site.url}/rooms/{await site.room(maze=corridor(4))}")
    await join(page)
    await racing(page)
    await stop(site, signal.SIGTERM)
    await start_server(port=site.port)
    await sees(page, "that race doesn't count")
    await button(page, "Ready").click()
    await racing(page)


@needs_postgres
async def test_a_frozen_server_loses_its_room_and_on_waking_sends_its_players_on(
    postgres, start_server
):
    frozen, other = await asyncio.gather(*(start_server("--database", postgres.url) for _ in "ab"))
    code = await frozen.settled_room(maze=corridor(4), rounds=3)
    ada = await other.session(code, one_step=False)
    await race(ada)
    loyal = await frozen.join(code, "Loyal", watch=True)
    frozen.process.send_signal(signal.SIGSTOP)

    await eventually(lambda: len(welcomes(ada)) == 2 and ada.results)
    assert (await race(ada)).cup.table[0].points == 20
    frozen.process.send_signal(signal.SIGCONT)
    assert await loyal.close_code() == 1012
    returned = await frozen.join(code, "Loyal", watch=True)
    assert (await returned.next("results"))["cup"]["round"] == 2
    assert await frozen.metric("rooms_lost_total") == await other.metric("takeovers_total") == 1
    await stop(frozen, signal.SIGTERM)
    log = frozen.process.stderr.read()
    assert PASSWORD not in log and "Traceback" not in log
