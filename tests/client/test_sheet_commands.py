import pytest
from pypdf import PdfReader

from mazerace import generate, read
from mazerace.openings import with_openings
from mazerace_client.cli import run


@pytest.fixture
def mazerace(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda line: (run(line.split()), capsys.readouterr().err)


def test_sheets_share_a_page(mazerace):
    assert mazerace("generate --count 5 --per-page 4 --openings -o sheets.pdf") == (0, "")
    assert [it.extract_text().count("Name") for it in PdfReader("sheets.pdf").pages] == [4, 1]


@pytest.mark.parametrize(
    ("options", "size", "settings"),
    [
        ("--openings", (39, 21), {}),
        ("--young", (15, 11), {"difficulty": "easy"}),
        ("--young --size small --algorithm wilson", (21, 15), {"algorithm": "wilson"}),
        ("--young --shape heart", (23, 23), {"difficulty": "easy", "shape": "heart"}),
    ],
)
def test_a_file_gets_openings_too(mazerace, options, size, settings):
    assert mazerace(f"generate {options} --seed 1 -o maze.txt") == (0, "")
    assert read("maze.txt") == with_openings(generate(*size, seed=1, **settings))


def test_openings_overrule_the_ends_of_a_mode(mazerace):
    assert mazerace("generate --mode doors --openings --seed 1 -o maze.json") == (0, "")
    assert read("maze.json").start == (1, 0)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--per-page 2", "--per-page is for a PDF"),
        ("--openings --ends anywhere", "leave out --ends anywhere"),
        ("--easy-to-hard --difficulty hard -o a.pdf", "takes the place of --difficulty"),
    ],
)
def test_options_that_do_not_go_together_are_refused(mazerace, options, complaint):
    status, err = mazerace(f"generate {options}")
    assert status == 2 and complaint in err
