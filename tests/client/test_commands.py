import io
import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

from mazerace import generate
from mazerace.movement.steps_left import shortest_path
from mazerace_client.cli import app, run
from mazerace_client.cli.options import MazeOptions, RaceOptions
from tests.support.mazes import FORK
from tests.support.processes import COMMAND

REPLAY = Path(__file__).parents[1] / "fixtures" / "replay-1.json"


@pytest.fixture
def mazerace(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("fork.txt").write_text("\n".join(FORK.split()))
    Path("sealed.txt").write_text("#######\n#S  #G#\n#######\n")

    def command(line, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        return run(line.split(" ") if line else []), *capsys.readouterr()

    return command


def test_generate_prints_only_the_maze_and_notes_a_rounded_size(mazerace):
    note = "Sizes are odd, so 4×3 is rounded up to 5×3.\n"
    assert mazerace("generate --width 4 --height 3") == (0, "#####\n#S G#\n#####\n", note)


@pytest.mark.parametrize("output", ["-o m.txt", "-o m.PNG", "-o m.txt --format zero --solution"])
def test_what_generate_writes_solve_reads(mazerace, output):
    piped = mazerace("solve - --json", stdin=mazerace("generate --seed 3")[1])
    assert mazerace(f"generate --seed 3 {output}") == (0, "", "")
    assert mazerace(f"solve {output.split()[1]} --json") == piped


def test_solve_draws_the_path_and_gives_its_length(mazerace):
    status, out, _ = mazerace("solve fork.txt")
    assert (status, out.splitlines()[1], out.splitlines()[-1]) == (
        0,
        "#S****#",
        "Shortest path: 6 steps",
    )
    assert mazerace("solve -", stdin=out)[1] == out


def test_solve_as_json(mazerace):
    assert json.loads(mazerace("solve fork.txt --json --from 1,4 --to 1,5")[1]) == {
        "length": 1,
        "path": [[1, 4], [1, 5]],
    }
    assert json.loads(mazerace("solve fork.txt --json --to 1,1")[1]) == {
        "length": 0,
        "path": [[1, 1]],
    }
    status, out, _ = mazerace("solve sealed.txt --json")
    assert (status, json.loads(out)) == (1, {"length": None, "path": []})


def test_with_no_path_solve_shows_what_the_start_reaches(mazerace):
    status, out, err = mazerace("solve sealed.txt")
    assert (status, out.splitlines()[1]) == (1, "#S..#G#")
    assert "no path" in err


def test_the_wave_numbers_every_tile(mazerace):
    assert mazerace("solve fork.txt --wave")[1].splitlines()[3] == "# 6 5 4 # 6 #"


def test_verify_confirms_or_disputes(mazerace):
    Path("true.json").write_bytes(REPLAY.read_bytes())
    Path("false.json").write_text(REPLAY.read_text().replace("4170", "1170"))
    status, out, _ = mazerace("replay true.json --verify")
    assert status == 0 and "confirmed" in out and "1. Ada: 4.17 s" in out
    status, _, err = mazerace("replay false.json --verify")
    assert status == 1 and "disputed" in err


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("", "needs a terminal"),
        ("play", "needs a terminal"),
        ("edit", "needs a terminal"),
        ("fly", "'fly' is not expected"),
        ("generate --width 4003", "limit is 4001×4001"),
        ("generate --width wide", "--width"),
        ("generate -o nowhere/m.txt", "Can't write"),
        ("solve missing\x1b[2J.txt", "Can't read missing\N{REPLACEMENT CHARACTER}[2J.txt"),
        ("generate -o m.jpg", ".png, .svg or .pdf"),
        ("solve .", "Can't read"),
        ("solve fork.txt --from 0,0", "start 0,0 is in a wall"),
        ("solve fork.txt --to -1,9", "goal -1,9 is off the grid"),
        ("solve fork.txt --to 1", "ROW,COL"),
        ("play --pace 31", "pace must be from 1 to 30"),
        ("play --pace nan", "pace must be"),
        ("play --width 203", "width must be from 3 to 201"),
        ("play --bots 64", "from 0 to 63"),
        ("play --maze sealed.txt", "no path"),
        ("play --name \t", "control characters"),
        ("play --ghost best", "--seed or --maze"),
        ("play --ghost best --seed 1", "no finished run"),
        ("join ACDEFH", "needs a server"),
        ("replay", "no replay yet"),
        ("replay fork.txt", "not a replay"),
        ("serve --port 70000", "0 to 65535"),
        ("serve --port 0 --trusted-proxy nginx", "trusted proxy"),
        ("serve --port 0 --database fork.txt", "not a database"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(mazerace, line, complaint):
    status, out, err = mazerace(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


def test_a_port_in_use_or_with_no_server_gets_one_line_and_status_1(mazerace):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        no_server = f"Could not connect to a server at http://127.0.0.1:{port}.\n"
        assert mazerace(f"join http://127.0.0.1:{port}/rooms/ACDEFH") == (1, "", no_server)
        taken.listen()
        in_use = f"Port {port} is already in use: choose another with --port.\n"
        assert mazerace(f"host --host 127.0.0.1 --port {port}") == (1, "", in_use)
        assert mazerace(f"serve --port {port}") == (1, "", in_use)


def test_running_out_of_memory_is_not_mistaken_for_no_path(mazerace, monkeypatch):
    monkeypatch.setattr("mazerace_client.cli.mazes.StepsLeft.of", lambda _: bytearray(2**62))
    status, _, err = mazerace("solve fork.txt")
    assert (status, err) == (2, "There is not enough memory for a maze of that size.\n")


@pytest.mark.parametrize("line", ["--help", "play --help", "replay - --verify"])
def test_output_survives_a_narrow_encoding(line):
    done = subprocess.run(
        [*COMMAND, *line.split()],
        input=REPLAY.read_text().replace("Ada", "李").encode(),
        env=os.environ | {"PYTHONIOENCODING": "cp1251"},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("line", "described"),
    [
        ("", "39×21 medium"),
        ("--size small --loops 0.1", "21×15 medium, loops"),
        ("--seed 3", "39×21 medium, chosen seed"),
        ("--algorithm kruskal", "39×21 kruskal"),
        ("--difficulty hard --seed 3", "39×21 hard, chosen seed"),
        ("--mode treasure --checkpoints 2 --fog 4", "39×21 medium, loops, 2 checkpoints, fog 4"),
        ("--mode sprint --algorithm wilson", "21×15 wilson, loops"),
        ("--mode fog", "39×21 kruskal, loops, fog 5"),
    ],
)
def test_what_the_options_of_a_race_come_to(line, described):
    given = app.parse_args(["play", *line.split()])[1].kwargs
    assert (
        given.get("race", RaceOptions()).settings(given.get("maze", MazeOptions())).describe()
        == described
    )


def test_checkpoints_are_generated_solved_and_refused_when_out_of_reach(mazerace):
    maze = mazerace("generate --difficulty hard --checkpoints 3 --seed 1")[1]
    path = shortest_path(generate(39, 21, seed=1, difficulty="hard", checkpoints=3))
    assert json.loads(mazerace("solve - --json", stdin=maze)[1])["length"] == len(path) - 1
    status, _, err = mazerace("solve -", stdin="#######\n#S G#C#\n#######\n")
    assert status == 1 and "checkpoint at 1,5" in err


def test_sheets_go_to_a_pdf_and_nowhere_else(mazerace):
    assert mazerace("generate --count 3 --answers -o sheets.pdf") == (0, "", "")
    assert len(PdfReader("sheets.pdf").pages) == 4
    status, _, complaint = mazerace("generate --count 3")
    assert status == 2 and "-o sheets.pdf" in complaint


def test_solve_says_what_it_guessed(mazerace):
    status, out, guess = mazerace("solve - --json", stdin="S 0\n1 G")
    assert (status, json.loads(out)["length"]) == (0, 2) and "--wall" in guess
