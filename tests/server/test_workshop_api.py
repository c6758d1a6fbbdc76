import asyncio

import pytest

from mazerace import generate
from mazerace.files import render
from mazerace.racing.course import Course
from mazerace.wire.api import key_hash, player_id


async def test_a_maze_is_generated_read_and_solved_as_the_library_would(site):
    maze = generate(21, 15, seed=1, difficulty="hard", checkpoints=2)
    settings = {"width": 21, "height": 15, "seed": 1, "difficulty": "hard", "checkpoints": 2}
    _, made = await site.ask("/api/mazes/generate", settings)
    assert (200, made) == await site.ask("/api/mazes/read", render(maze, "png"))
    assert (await site.ask("/api/mazes/solve", made))[1]["route"] == Course.on(maze).route


@pytest.mark.parametrize(
    ("job", "body", "status", "complaint"),
    [
        ("read", b"\x89PNG", 400, "damaged"),
        ("read", render(generate(203, 5), "text"), 400, "the limit is 201×201"),
        ("read", bytes(1_000_001), 413, "at most 1,000,000 bytes"),
        ("solve", {"rows": ["#"], "start": [0, 0], "goal": [0, 0]}, 400, "in a wall"),
        ("generate", {"width": 999}, 400, "from 3 to 201"),
        ("sheets", {"sheets": {"count": 101}}, 400, "up to 100 sheets"),
        ("sheets", {"sheets": {"title": "\x1b"}}, 400, "can't be printed"),
        ("write?format=doc", {"rows": ["."], "start": [0, 0], "goal": [0, 0]}, 400, "one of"),
    ],
    ids=range(8),
)
async def test_what_cannot_be_done_is_explained(site, job, body, status, complaint):
    answer = await site.ask(f"/api/mazes/{job}", body)
    assert answer[0] == status and complaint in answer[1]["message"]


async def test_the_readers_guess_comes_with_the_maze(site):
    _, opened = await site.ask("/api/mazes/read", b"S 0\n1 G")
    assert "name the wall symbols under" in opened["guesses"][0]


async def test_jobs_are_rate_limited(start_site):
    site = await start_site(limits={"jobs": (2, 0)})
    asked = await asyncio.gather(*(site.ask("/api/mazes/generate", {}) for _ in range(3)))
    assert sorted(status for status, _ in asked) == [200, 200, 429]


async def test_a_page_is_told_its_players_id(site):
    assert (await site.ask("/api/players", {"key": "k" * 16}))[1] == {
        "player": player_id(key_hash("k" * 16))
    }
    assert (await site.ask("/api/players", {"key": "short"}))[0] == 400


async def test_a_maze_with_a_trap_is_solved_and_the_trap_is_named(site):
    maze = {"rows": ["......."], "start": [0, 2], "goal": [0, 6]}
    _, solved = await site.ask("/api/mazes/solve", maze)
    assert solved["trap"] is None
    gate = {"at": [0, 1], "dir": "left"}
    _, solved = await site.ask("/api/mazes/solve", maze | {"gates": [gate]})
    assert (solved["route"], solved["trap"]) == ("RRRR", [0, 1])
