import io

import pytest
from PIL import Image
from textual import events

from mazerace import generate, shortest_path
from mazerace.drawing.inks import COLOURS, Ink
from mazerace.files import read_maze, render
from mazerace.generators.recipe import Recipe
from mazerace_client.tui.workshop.canvas import Canvas
from mazerace_client.tui.workshop.generator_animation import GeneratorAnimation
from tests.support.mazes import FORK, maze_of
from tests.support.network import eventually
from tests.support.pictures import saved
from tests.support.workshop import canvas_of, drag, spot, workshop

MAZE = maze_of(FORK)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "fork.txt").write_bytes(render(MAZE, "text"))
    return tmp_path / "fork.txt"


async def test_clicks_place_the_start_then_the_goal():
    async with workshop() as g:
        await g.sees("path: 6 steps")
        await g.pilot.click(Canvas, spot(g, (3, 1)))
        await g.sees("path: 8 steps")
        await g.pilot.click(Canvas, spot(g, (3, 2)))
        await g.sees("path: 1 step ")


async def test_a_drag_draws_or_erases_and_is_one_step_of_undo():
    async with workshop() as g:
        await drag(g, (1, 2), (1, 5))
        await g.sees("no path")
        await drag(g, (2, 1), (2, 4))
        await g.sees("path: 6 steps")
        await g.press("ctrl+z")
        await g.sees("no path")
        await g.press("5")
        assert canvas_of(g).draft.maze() == MAZE
        await g.press("ctrl+y")
        await g.sees("no path")


async def test_the_keyboard_alone_edits_and_saves(path):
    async with workshop(path=path) as g:
        await g.press("right", "enter", "down", "space", "shift+down", "left", "enter", "3")
        await g.sees("Saved")
    assert read_maze(path.read_bytes()) == maze_of("####### #.S...# ##..#.# #G..#.# #######")


async def test_quitting_with_unsaved_changes_asks_first(path):
    async with workshop(path=path) as g:
        await g.press("right", "space", "ctrl+c")
        await g.sees("unsaved changes")
        await g.press("escape", "escape")
        await g.sees("unsaved changes")
        await g.press("enter")
        await eventually(lambda: g.app.return_code == 0)
    assert shortest_path(read_maze(path.read_bytes())) is None


async def test_saving_over_a_file_in_another_form_asks_first(path):
    path.write_bytes(original := b"My maze\n" + render(MAZE, "x"))
    async with workshop(path=path) as g:
        await g.press("3")
        await g.sees("Save as")
        await g.press("enter")
        await g.sees("fork.txt already exists")
        await g.press("down", "enter")
    assert path.read_bytes() == original


async def test_exporting_and_opening(path):
    async with workshop() as g:
        await g.press("4", "up", "up", "up", "enter")
        await g.sees("With the solution")
        await g.press("down", "enter")
        await g.sees("maze.png")
        await g.press("enter")
        await g.sees("Exported")
    assert path.with_name("maze.png").read_bytes() == render(MAZE, "png", shortest_path(MAZE))
    async with workshop(generate(9, 9)) as g:
        await g.press("2", "x", "enter")
        await g.sees("Can't read")
        await g.press("escape", "2", *"maze.png", "enter")
        await eventually(lambda: canvas_of(g).draft.maze() == MAZE)


async def test_json_is_exported_and_a_form_that_we_do_not_write_is_refused(path):
    async with workshop() as g:
        await g.press("4", "down", "down", "down", "enter")
        await g.sees("maze.json")
        await g.press("enter")
        await g.sees("Exported")
        await g.press("4", "down", "down", "down", "enter")
        await g.sees("Export to")
        await g.press(*"one.tiff", "enter")
        await g.sees("Can't write .tiff")
    assert path.with_name("maze.json").read_bytes() == render(MAZE, "json")


async def test_watching_the_generator_and_the_wave():
    async with workshop() as g:
        await g.press("1", "right", "right", "right", "enter")
        await g.sees("Reverse-delete at work")
        await g.press("escape", "6", "minus")
        await g.sees("speed 0.5×")
        await g.press(*["plus"] * 6)
        await g.sees("path: ")


async def test_a_student_compares_searches_steps_through_one_and_exports_it(path):
    async with workshop() as g:
        await g.press("9")
        await g.sees("Breadth-first  11 tiles visited, a path of 6 steps")
        await g.press("down", "down", "enter")
        await g.sees("Space pause")
        await g.press("space", *["comma"] * 9, "full_stop")
        await g.sees("A*   1/7   paused")
        await g.sees("Takes the lowest sum: 1 so far + at least 5 to go.")
        await g.press("4")
        await g.sees("Export the animation")
        await g.press("enter")
        await g.sees("Exported maze.gif")
        await g.press("escape")
        await g.sees("path: 6 steps")
        assert canvas_of(g).draft.maze() == MAZE
    with Image.open(path.with_name("maze.gif")) as gif:
        assert gif.n_frames > 5
        gif.seek(gif.n_frames - 1)
        assert gif.convert("RGB").getpixel((40, 24)) == COLOURS[Ink.PATH]


def test_a_generators_animation_runs_backwards_too_and_its_gif_ends_on_the_maze():
    recipe = Recipe(width=11, height=9, algorithm="backtracker", seed=1, loops=1)
    animation, maze = GeneratorAnimation(recipe), recipe.make()
    first = animation.explanation()
    animation.seek(animation.length - 1)
    assert "makes a loop" in animation.explanation()
    with Image.open(io.BytesIO(animation.gif(maze))) as gif:
        gif.seek(gif.n_frames - 1)
        assert read_maze(saved(gif)) == maze
    animation.seek(0)
    assert animation.explanation() == first


async def test_a_large_maze_scrolls_and_is_solved_in_the_background():
    maze = generate(301, 301, seed=1)
    async with workshop(maze) as g:
        await g.sees(f"path: {len(shortest_path(maze)) - 1} steps")
        await g.press("pagedown", "pagedown", "pagedown")
        top = canvas_of(g).tile_at(0, 0)[0]
        assert top > 0 and canvas_of(g).shows((31, 1))
        canvas_of(g).post_message(events.MouseScrollDown(None, 1, 1, 0, 0, 0, False, False, False))
        await eventually(lambda: canvas_of(g).tile_at(0, 0)[0] > top)


async def test_race_this():
    async with workshop() as g:
        await g.press("7", "down", "enter")
        await g.sees("7×5 own maze")


async def test_a_new_maze_is_untitled_and_undo_brings_the_file_back_with_the_old_one(path):
    async with workshop(path=path) as g:
        await g.press("1", "enter")
        await g.sees("at work")
        await g.press("escape")
        await g.sees("untitled")
        await g.press("3")
        await g.sees("Save as")
        await g.press("enter")
        await g.sees("Saved maze.txt")
        await g.press("5")
        await g.sees("fork.txt")
    assert (
        read_maze(path.read_bytes()) == MAZE != read_maze(path.with_name("maze.txt").read_bytes())
    )


async def test_checkpoints_are_placed_solved_saved_and_taken_away(path):
    async with workshop(path=path) as g:
        await g.press("tab", "tab", "tab")
        await g.pilot.click(Canvas, spot(g, (3, 1)))
        await g.sees("path: 14 steps")
        await g.press("3")
        await g.sees("Saved")
        await g.press("enter")
        await g.sees("path: 6 steps")
    assert read_maze(path.read_bytes()).checkpoints == ((3, 1),)
