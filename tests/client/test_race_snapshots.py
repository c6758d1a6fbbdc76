"""The countdown and the race, colour for colour.

There is no server and no clock: each scene is a list of messages, drawn at a given moment.
"""

import contextlib
from types import SimpleNamespace

import numpy as np
import pytest

from mazerace.generators.recipe import Recipe
from mazerace.movement.steps_left import shortest_path
from mazerace.racing.sight import Sight
from mazerace.settings.flat import FlatSettings
from mazerace.wire import to_client as wire
from mazerace.wire.to_server import Join
from mazerace_client.core import session as session_module
from mazerace_client.core.launcher import JoinPlan, Launcher
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.session import Session
from mazerace_client.core.stored.profile import OWN_SERVERS, Profile
from mazerace_client.tui.app import MazeRaceApp
from mazerace_client.tui.room import race as race_module
from mazerace_client.tui.room.countdown import CountdownPane
from mazerace_client.tui.room.race import RacePane
from mazerace_client.tui.screen import GameScreen
from tests.support.mazes import directions, maze_of
from tests.support.screens import Game
from tests.support.snapshots import matches_snapshot

SIZES = (80, 24), (120, 35), (200, 50)
CLASSIC = Recipe(width=39, height=21, seed=4).make()
PIECES = maze_of("""
    #############
    #S.x.y#1..C.#
    #.###.#.###.#
    #.X.Y..>~~~1#
    #.#########.#
    #.z.Z......G#
    #############
""")
YOU, RIVAL = 1, 2
PLAYERS = [wire.Player(YOU, "Ada", True), wire.Player(RIVAL, "Otter", True, look=2, bot=True)]


@pytest.fixture(autouse=True)
def no_clock_or_network(monkeypatch):
    async def best_time_ms(*_):
        return 14_250

    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("COLORTERM", raising=False)
    monkeypatch.setattr(session_module, "monotonic", lambda: 0.0)
    monkeypatch.setattr(race_module, "best_time_ms", best_time_ms)


class Scene(Game):
    def __init__(self, pilot, pane):
        super().__init__(pilot)
        self.pane = pane

    def hear(self, *messages):
        for message in messages:
            self.pane.session._receive(message)

    async def draw(self, now):
        # The first drawing lays the screen out, and looks up the best time.
        for moment in (now - 0.5, now):
            self.pane.show(moment)
            await self.app.workers.wait_for_complete()
            await self.pilot.pause()
            await self.pilot.wait_for_scheduled_animations()


@contextlib.asynccontextmanager
async def scene(pane, size, **preferences):
    invite = Invite("http://127.0.0.1", "ACDEFH")
    pane.local_player = SimpleNamespace(
        session=Session(invite, Join(1, "Ada")),
        plan=JoinPlan(invite, OWN_SERVERS, solo=True),
        ghost_in_sight=None,
    )
    pane.session.link = SimpleNamespace(up=True)

    class OnePane(GameScreen):
        def body(self):
            yield pane

    app = MazeRaceApp(Launcher(Profile("Ada", **preferences), None), OnePane)
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        yield Scene(pilot, pane)


def room(phase, **fields):
    return [
        wire.Welcome(YOU, "token"),
        wire.RoomState("ACDEFH", phase, YOU, FlatSettings(), PLAYERS, **fields),
    ]


def race(maze, steps, rival_steps, fog=None, ends_at_ms=300_000):
    path = shortest_path(maze)
    route = "".join(way[0].upper() for way in directions(path[: steps + 1]))
    pieces = maze.pieces.piece_fields()
    layout = wire.Layout(
        **pieces,
        start=maze.start,
        goal=maze.goal,
        width=maze.width,
        height=maze.height,
        rows=None if fog else maze.rows(),
    )
    start = wire.Start(
        15, layout, [YOU, RIVAL], fog, 0, ends_at_ms, 3, steps, 0, "a" * 12, route, ()
    )
    messages = [*room(wire.Phase.RACING), start, wire.Tick([(RIVAL, *path[rival_steps], 0)])]
    if fog:
        seen = np.concatenate([Sight(maze, fog).of(eye) for eye in path[: steps + 1]])
        tiles = (divmod(number, maze.width) for number in set(seen.tolist()))
        messages.append(wire.Reveal([(*tile, maze.walls.item(tile)) for tile in tiles]))
    return messages


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_countdown(size):
    async with scene(CountdownPane(), size) as s:
        s.hear(*room(wire.Phase.COUNTDOWN, starts_in_ms=3000))
        s.hear(wire.Preview(CLASSIC.start, CLASSIC.goal, CLASSIC.width, CLASSIC.height, {}))
        await s.draw(0.6)
        await matches_snapshot(s, "countdown-{}x{}".format(*size))


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_race(size):
    async with scene(RacePane(), size) as s:
        s.hear(*race(CLASSIC, 30, 18), wire.Hint(shortest_path(CLASSIC)[31:43], 2))
        await s.draw(4)
        await matches_snapshot(s, "race-{}x{}".format(*size))


@pytest.mark.parametrize(
    ("name", "messages", "size", "theme"),
    [
        ("fog", race(CLASSIC, 40, 38, fog=5), (80, 24), "dusk"),
        ("thin-walls", race(CLASSIC, 30, 18), (80, 24), "thin"),
        ("thin-walls-large", race(PIECES, 0, 1), (80, 35), "thin"),
        ("pieces", race(PIECES, 0, 1), (120, 50), "colour-blind"),
        ("map", race(Recipe(width=61, height=41, seed=4).make(), 60, 18), (120, 35), "dusk"),
        ("small-map", race(Recipe(width=99, height=99, seed=4).make(), 99, 18), (80, 24), "dusk"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
async def test_other_races(name, messages, size, theme):
    async with scene(RacePane(), size, theme=theme) as s:
        s.hear(*messages)
        await s.draw(4)
        await matches_snapshot(s, name)


async def test_large_pieces_without_colour(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with scene(RacePane(), (80, 35)) as s:
        s.hear(*race(PIECES, 0, 1))
        await s.draw(4)
        await matches_snapshot(s, "no-colour")


@pytest.mark.parametrize("motion", [True, False])
async def test_the_start_and_the_finish_light_the_walls_unless_motion_is_off(motion):
    def walls():
        return {it.style.bgcolor for strip in s.strips[1:-2] for it in strip if it.text.isspace()}

    last = len(shortest_path(CLASSIC)) - 1
    async with scene(RacePane(), (80, 24), motion=motion) as s:
        s.hear(*race(CLASSIC, last, 18))
        await s.draw(0.4)
        assert "GO!" in s.text
        at_the_start = walls()
        await s.draw(4)
        usual = walls()
        s.hear(wire.Finish(YOU, 4000, 300_000))
        await s.draw(5)
        assert "Finished in 4.00 s! 1st so far" in s.text
        assert (at_the_start != usual, walls() != usual) == (motion, motion)
        assert s.pane.is_showing_finish(5) == motion and not s.pane.is_showing_finish(6)


async def test_taking_and_losing_the_lead_are_marked():
    async with scene(RacePane(), (80, 24)) as s:
        s.hear(*race(CLASSIC, 30, 18))
        await s.draw(4)
        assert "You lead" in s.text
        await s.draw(8)
        assert "lead" not in s.text
        s.hear(wire.Tick([(RIVAL, *shortest_path(CLASSIC)[31], 0)]))
        await s.draw(9)
        assert "Lead lost" in s.text


@pytest.mark.parametrize("size", [(60, 20), (40, 12)], ids=str)
async def test_the_clock_and_the_time_left_are_whole_in_a_small_terminal(size):
    async with scene(RacePane(), size) as s:
        s.hear(*race(PIECES, 0, 1, ends_at_ms=629_000))
        await s.draw(600)
        top = s.text.splitlines()[0]
        assert "10:00.0" in top and "race ends in 29 s" in top and "…" not in top
