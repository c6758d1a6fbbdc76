from typing import get_args

import pytest

from mazerace_client.cli import app, run
from mazerace_client.core.errors import BadInput
from mazerace_client.core.stored.folders import data_folder


def integer_options(parent, words=()):
    if parent.default_command:
        for argument in parent.assemble_argument_collection():
            if int in (argument.hint, *get_args(argument.hint)):
                yield " ".join([*words, argument.name])
    for name in parent:
        if not name.startswith("-"):
            yield from integer_options(parent[name], (*words, name))


@pytest.fixture
def served(monkeypatch):
    """The options of each server that would have been started."""
    options = []
    monkeypatch.setattr("mazerace_server.serve.serve_until_stopped", options.append)
    return options


def test_every_integer_option_refuses_a_fraction():
    lines = list(integer_options(app))
    assert {"serve --max-per-address", "play --width", "arena --races"} <= set(lines)
    for line in lines:
        with pytest.raises(BadInput, match=f"{line.split()[-1]} takes a whole number, not 0.4"):
            app.parse_args([*line.split(), "0.4"], exit_on_error=False)


@pytest.mark.parametrize("fraction", ["0.4", "4e-1", " 1.5 "])
def test_so_does_a_variable(monkeypatch, capsys, served, fraction):
    monkeypatch.setenv("MAZERACE_MAX_PER_ADDRESS", fraction)
    assert (run(["serve"]), served) == (2, [])
    assert "MAZERACE_MAX_PER_ADDRESS takes a whole number" in capsys.readouterr().err


def test_a_whole_number_may_have_a_point_and_seconds_may_be_a_fraction(served):
    assert run(["serve", "--max-rooms", "5.0", "--drain-seconds", "0.4"]) == 0
    assert (served[0].max_rooms, served[0].drain_seconds) == (5, 0.4)


@pytest.mark.parametrize("blank", ["", " \t"])
def test_a_blank_variable_means_the_default(monkeypatch, served, blank):
    run(["serve"])
    for name in ("HOST", "PORT", "DATABASE", "ADVERTISE", "MAX_ROOMS", "TRUSTED_PROXY", "QUIET"):
        monkeypatch.setenv(f"MAZERACE_{name}", blank)
    assert run(["serve"]) == 0
    assert served[1] == served[0] and served[1].host == "127.0.0.1"
    monkeypatch.setenv("MAZERACE_HOME", blank)
    run(["generate"])
    assert data_folder().is_absolute()
