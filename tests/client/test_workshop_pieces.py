import pytest

from mazerace import generate
from mazerace.generators.recipe import Recipe
from mazerace.pieces import Door, Gate
from mazerace_client.tui.maze_look import MazeLook
from mazerace_client.tui.workshop.canvas import Canvas
from mazerace_client.tui.workshop.generator_animation import GeneratorAnimation
from mazerace_client.tui.workshop.screen import WorkshopScreen
from mazerace_client.tui.workshop.tool_bar import ToolBar
from tests.support.mazes import DOWN, FORK, RIGHT, maze_of
from tests.support.screens import game
from tests.support.workshop import canvas_of, drag, spot, workshop

MAZE = maze_of(FORK)


async def choose(g, tool):
    await g.sees(f" {tool} ")
    await g.pilot.click(ToolBar, (g.text.splitlines()[1].index(tool), 0))


async def click(g, *tiles):
    for tile in tiles:
        await g.pilot.click(Canvas, spot(g, tile))


async def test_a_door_and_then_its_key_are_one_step_of_undo():
    async with workshop() as g:
        await choose(g, "door")
        await click(g, (1, 4))
        await g.sees("Now place the round key.")
        await click(g, (3, 1))
        await g.sees("path: 14 steps")
        assert canvas_of(g).draft.pieces.doors == (Door((1, 4), (3, 1)),)
        await g.press("5")
        assert canvas_of(g).draft.maze() == MAZE
        await g.press("8", "x")
        assert canvas_of(g).draft.maze() == MAZE


async def test_half_a_pair_is_dropped_by_undo_or_by_another_tool():
    async with workshop() as g:
        await choose(g, "portal")
        for key in ("5", "tab"):
            await click(g, (1, 2))
            await g.sees("Ω1")
            await g.press(key)
            assert "Ω1" not in g.text and canvas_of(g).draft.maze() == MAZE


async def test_a_portal_and_its_twin_are_placed_and_erased_together():
    async with workshop() as g:
        await choose(g, "portal")
        await click(g, (1, 2), (1, 1))
        await g.sees("That tile is taken")
        await click(g, (2, 5))
        await g.sees("path: 2 steps")
        await choose(g, "erase")
        await click(g, (1, 2))
        await g.sees("path: 6 steps")


async def test_a_gate_turns_and_the_trap_that_it_makes_is_shown():
    async with workshop() as g:
        await choose(g, "gate")
        await click(g, (1, 4))
        assert canvas_of(g).draft.pieces.gates == (Gate((1, 4), RIGHT),)
        await click(g, (1, 4))
        assert canvas_of(g).draft.pieces.gates == (Gate((1, 4), DOWN),)
        await g.sees("no path")
        await g.press("delete")
        await click(g, (2, 3))
        await g.sees("path: 6 steps  trap at 2,3")
        await g.sees("!↓")


async def test_ice_is_painted_round_walls_and_a_wall_makes_a_rock_on_it():
    async with workshop() as g:
        await choose(g, "ice")
        await drag(g, (3, 1), (3, 5))
        draft = canvas_of(g).draft
        assert draft.pieces.ice == ((3, 1), (3, 2), (3, 3))
        await click(g, (3, 1))
        await g.press("right", "space", "up", "up", "shift+right")
        assert draft.pieces.ice == ((3, 3), (1, 2), (1, 3)) and draft.is_wall((3, 2))


async def test_a_fourth_door_is_refused():
    async with workshop(maze_of("S.xXyYzZG")) as g:
        await choose(g, "door")
        await click(g, (0, 1))
        await g.sees("at most 3 doors")


async def test_a_maze_too_large_for_its_pieces_says_so_and_can_be_mended():
    async with workshop(generate(501, 501, seed=1)) as g:
        await choose(g, "door")
        await g.press("right", "enter", "right", "enter")
        await g.sees("too large for these pieces")
        await g.press("escape")
        await g.sees("too large to solve")
        await g.press("5")
        await g.sees("path: ")


@pytest.mark.parametrize("key", ["6", "9"])
async def test_searches_that_know_only_walls_are_not_shown_among_pieces(key):
    async with workshop(maze_of("S1#1G")) as g:
        await g.press(key)
        await g.sees("These searches")
        assert canvas_of(g).playing is None


async def test_a_maze_with_pieces_is_offered_a_json_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with workshop(maze_of("S1#1G"), tmp_path / "mine.txt") as g:
        await g.press("4")
        await g.sees("JSON")
        assert "Classroom" not in g.text
        await g.press("escape", "3")
        await g.sees("Save as")
        await g.press("enter")
        await g.sees("Saved mine.json")


async def test_settings_that_clash_are_explained_and_can_be_changed_again():
    async with workshop() as g:
        await g.press("1", "down", *["left"] * 6, *["down"] * 6, "right", "enter")
        await g.sees("don't fit")
        await g.press("left", "enter")
        await g.sees("at work")


async def test_the_chosen_tool_shows_on_a_narrow_screen():
    async with game(lambda: WorkshopScreen(MAZE), size=(40, 12)) as g:
        await g.press("shift+tab")
        await g.sees(" erase ")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"doors": 2, "loops": 0.3}, "Places the triangle door and its key"),
        ({"portals": 3, "shape": "circle"}, "has to use the pieces"),
        ({"gates": 4, "ends": "anywhere"}, "Places a gate"),
        ({"ice": True, "width": 21, "height": 15}, "a rock"),
    ],
)
def test_a_generator_is_shown_carving_and_then_placing_its_pieces(settings, words):
    animation = GeneratorAnimation(Recipe(seed=1, **settings))
    maze = animation.maze
    look, tiles = MazeLook(maze, no_color=True), list(maze.pieces.piece_tiles())
    assert all(animation.look(it, look) != look.at(it) for it in tiles)
    said = []
    for step in range(animation.length + 1):
        animation.seek(step)
        said.append(animation.explanation())
    assert any(words in it for it in said)
    assert all(animation.look(it, look) == look.at(it) for it in tiles)
