import io
import json
import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfWriter

from mazerace import generate, read
from mazerace.files import render
from mazerace_client.cli import run
from mazerace_client.core.errors import BadInput
from mazerace_client.core.stored.user_files import save_beside_others
from tests.support.processes import COMMAND, posix_only

MAZE = generate(21, 15, seed=1, checkpoints=2)
REPLAY = Path(__file__).parents[1] / "fixtures" / "replay-1.json"

needs_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def mazerace(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    Path("maze.png").write_bytes(render(MAZE, "png"))
    return lambda line: (run(line.split()), *capsys.readouterr())


def database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("create table races (id)")


def other_pdf(path):
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    writer.write(path)


OTHER_FILES = {
    "notes": lambda path: path.write_text("Buy milk.\n"),
    "zeros": lambda path: path.write_text("000\n000\n"),
    "maze with notes": lambda path: path.write_text(f"For Monday\n{MAZE}\n"),
    "JSON with notes": lambda path: path.write_text(
        json.dumps(json.loads(render(MAZE, "json")) | {"for": "Monday"})
    ),
    "replay": lambda path: path.write_bytes(REPLAY.read_bytes()),
    "database": database,
    "photo": lambda path: Image.new("RGB", (9, 9), "red").save(path, "PNG"),
    "icon": lambda path: Image.new("P", (9, 9)).save(path, "PNG"),
    "drawing": lambda path: path.write_text('<svg xmlns="http://www.w3.org/2000/svg"/>'),
    "PDF": other_pdf,
}


@pytest.mark.parametrize("kind", OTHER_FILES)
@pytest.mark.parametrize("command", ["generate", "generate --format pdf", "solve maze.png"])
def test_a_script_replaces_another_kind_of_file_only_by_force(mazerace, command, kind):
    OTHER_FILES[kind](path := Path("mine"))
    before = path.read_bytes()
    status, _, complaint = mazerace(f"{command} -o mine")
    assert (status, path.read_bytes()) == (2, before) and "--force" in complaint
    assert mazerace(f"{command} -o mine --force")[0] == 0 and path.read_bytes() != before


@pytest.mark.parametrize(
    "options",
    [
        *(f"--format {form} --solution" for form in ("text", "x", "zero", "png", "svg")),
        "--format json",
        "--format pdf --count 2 --answers",
    ],
)
def test_a_script_writes_over_an_empty_file_and_then_over_its_own(mazerace, options):
    (path := Path("out")).touch()
    assert mazerace(f"generate --seed 1 {options} -o out") == (0, "", "")
    first = path.read_bytes()
    assert mazerace(f"generate --seed 5 {options} -o out") == (0, "", "")
    assert path.read_bytes() != first


@pytest.mark.parametrize(
    "line",
    ["maze.png -o maze.png", "maze.png -o link.png", "link.png -o maze.png", "- -o maze.png"],
)
def test_the_input_is_replaced_only_by_force(mazerace, monkeypatch, line):
    os.link("maze.png", "link.png")
    with Path("maze.png").open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        status, _, complaint = mazerace(f"solve {line}")
    assert status == 2 and "being read" in complaint and "--force" in complaint
    assert Path(line.split()[-1]).read_bytes() == render(MAZE, "png")
    assert mazerace("solve maze.png -o maze.png --force")[0] == 0
    assert Path("maze.png").read_bytes() != render(MAZE, "png")


@posix_only
@pytest.mark.parametrize(("typed", "status"), [(b"y\n", 0), (b"n\n", 2), (b"\n", 2), (b"\x04", 2)])
def test_a_terminal_is_asked_even_about_a_maze(typed, status):
    keyboard, terminal = os.openpty()
    with open(keyboard, "r+b", buffering=0) as user, open(terminal, "rb") as tty:  # noqa: PTH123
        user.write(typed)
        command = [*COMMAND, "generate", "-o", "maze.png"]
        assert subprocess.run(command, stdin=tty, stderr=tty, timeout=60).returncode == status
        os.set_blocking(keyboard, False)
        assert b"maze.png already exists. Replace it?" in user.read()
    assert (read("maze.png") == MAZE) == bool(status)


@posix_only
def test_a_device_is_written_to(mazerace):
    assert mazerace("generate -o /dev/null") == (0, "", "")


def test_solve_converts_to_json_and_back_but_draws_no_solution_in_it(mazerace):
    assert mazerace("solve maze.png -o maze.json")[0] == 0
    assert mazerace("solve maze.json --no-solution")[1].startswith(f"{MAZE}\n")
    assert mazerace("solve maze.png --format json")[1] == Path("maze.json").read_text()
    for command in ("solve maze.png", "generate"):
        status, _, complaint = mazerace(f"{command} --solution -o solved.json")
        assert status == 2 and "no place for a solution" in complaint


def test_each_run_of_the_arena_names_its_replays_anew(mazerace):
    mazerace("arena easy --size small --races 1 --replays races")
    first = Path("races/race-1.json").read_bytes()
    assert "-2.json" in mazerace("arena easy --size small --races 2 --replays races")[2]
    assert {it.name for it in Path("races").iterdir()} == {
        "race-1.json",
        "race-1-2.json",
        "race-2-2.json",
    }
    assert Path("races/race-1.json").read_bytes() == first


def test_files_saved_at_the_same_moment_get_a_name_each():
    contents = [str(number).encode() for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(lambda data: save_beside_others("cup", ".csv", data), contents))
    assert [path.read_bytes() for path in paths] == contents


def test_a_name_is_given_up_if_its_file_cannot_be_saved(monkeypatch):
    def disk_full(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(BadInput, match="no space"):
        save_beside_others("cup", ".csv", b"1")
    assert not Path("cup.csv").exists()


@needs_full_device
@pytest.mark.parametrize(
    "line",
    [
        "generate",
        "generate --size giant",
        "solve maze.png --json",
        "solve maze.png --wave",
        "arena easy --races 1",
        f"replay {REPLAY} --verify",
        "--help",
    ],
    ids=range(7),
)
def test_output_to_a_full_disk_gets_one_line_and_status_2(line):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*COMMAND, *line.split()], stdout=full, stderr=subprocess.PIPE)
    assert done.stderr == b"Can't write the output: no space left on device.\n"
    assert done.returncode == 2


@needs_full_device
@pytest.mark.parametrize("redirection", [">/dev/full 2>&1", ">&-"])
def test_the_status_is_2_with_nowhere_to_complain_or_no_output_at_all(redirection):
    script = f'"$@" generate {redirection}'
    assert subprocess.run(["sh", "-c", script, "sh", *COMMAND]).returncode == 2


@posix_only
@pytest.mark.parametrize("line", ["generate", "arena easy --races 1"])
def test_a_reader_that_has_left_is_no_failure(line):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *line.split()], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
