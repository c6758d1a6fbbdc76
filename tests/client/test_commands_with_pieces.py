import json
import sys
from pathlib import Path

import pytest
from PIL import Image

from mazerace import from_json, generate, read, shortest_route, write
from mazerace.racing.course import course_from
from mazerace_client.cli import app, run
from mazerace_client.cli.options import MazeOptions, RaceOptions, source_of
from tests.support.mazes import maze_of

DOORS = generate(39, 21, seed=1, doors=2)


@pytest.fixture(autouse=True)
def mazerace(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    write(DOORS, "doors.json")
    return lambda line: (run(line.split()), *capsys.readouterr())


def maze_raced(line):
    given = app.parse_args(["play", *line.split()])[1].kwargs
    settings = given.get("race", RaceOptions()).settings(given.get("maze", MazeOptions()))
    return course_from(source_of(settings, None)).maze


def test_a_pipe_gets_json_and_a_terminal_a_drawing(mazerace, monkeypatch):
    assert from_json(json.loads(mazerace("generate --doors 2 --seed 1")[1])) == DOORS
    assert from_json(json.loads(mazerace("solve doors.json --no-solution")[1])) == DOORS
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert mazerace("generate --doors 2 --seed 1")[1] == f"{DOORS}\n"


def test_a_file_gets_json_unless_its_name_asks_for_text(mazerace):
    assert mazerace("generate --doors 2 --seed 1 -o maze")[0] == 0 and read("maze") == DOORS
    status, _, err = mazerace("generate --doors 2 -o maze.txt")
    assert status == 2 and "use JSON" in err and not Path("maze.txt").exists()


def test_solving_obeys_the_pieces(mazerace):
    steps = len(shortest_route(DOORS))
    out = mazerace("solve doors.json")[1]
    assert "A door opens" in out and out.endswith(f"Shortest path: {steps} steps\n")
    wave = mazerace("solve doors.json --wave")[1].splitlines()
    assert wave[DOORS.goal[0]].split()[DOORS.goal[1]] == str(steps)


def test_dots_stop_at_a_door_whose_key_is_behind_it(mazerace):
    write(maze_of("######## #S.X.xG# ########"), "locked.json")
    status, out, _ = mazerace("solve locked.json")
    assert status == 1 and "#S.P pG#" in out


def test_a_maze_with_a_trap_is_solved_but_not_raced(mazerace):
    write(maze_of(".<S....G"), "trap.json")
    status, out, err = mazerace("solve trap.json")
    assert status == 0 and "5 steps" in out and "trap: from 0,1" in err
    status, _, err = mazerace("arena easy --maze trap.json")
    assert status == 2 and "0,1 can never finish" in err


@pytest.mark.parametrize("options", ["--algorithm wilson", "--difficulty hard", "--mode portals"])
def test_a_race_is_on_the_maze_that_generate_makes(mazerace, options):
    mazerace(f"generate {options} --seed 5 -o maze.json")
    assert maze_raced(f"{options} --seed 5") == read("maze.json")


def test_sheets_take_their_shape_from_a_picture(mazerace):
    image = Image.new("L", (90, 30))
    image.paste(255, (20, 0, 30, 30))
    image.save("two.png")
    status, _, err = mazerace("generate --shape two.png --count 2 -o sheets.pdf")
    assert status == 0 and err.count("2 dark parts") == 1


@pytest.mark.parametrize("mode", ["doors", "portals", "ice", "gates"])
def test_a_race_in_each_mode_is_verified(mazerace, mode):
    assert mazerace(f"arena easy hard --mode {mode} --races 1 --seed 1 --replays .")[0] == 0
    assert "confirmed" in mazerace("replay race-1.json --verify")[1]
