"""Odd keys, signals and a terminal that closes, in a pseudo-terminal."""

import os
import signal

import pytest

from mazerace_client.core.stored.kept_edits import kept_edits
from tests.support.processes import Terminal, posix_only

pytestmark = posix_only


def test_a_stray_byte_is_ignored_and_ctrl_c_quits_on_a_russian_layout():
    with Terminal() as terminal:
        terminal.wait_for("Race bots")
        os.write(terminal._keyboard, b"\xff")
        terminal.type("down", "right")
        terminal.wait_for("Expert")
        terminal.type("\x1b[1089;5u")
        assert terminal.exit_status() == 0 and terminal.is_restored
        assert b"Traceback" not in terminal.output


def test_ctrl_z_gives_the_terminal_back_and_the_game_is_drawn_again():
    # With no shell to stop it for, the kernel lets the process go straight on.
    with Terminal() as terminal:
        terminal.wait_for("Race bots")
        terminal.type("\x1a")
        terminal.wait_for(lambda: b"Race bots" in terminal.output.partition(b"\x1b[?1049l")[2])
        terminal.type("down", "right")
        terminal.wait_for("Expert")


def close_terminal(terminal):
    """The process has no controlling terminal, so it gets no SIGHUP, as if it ignored that."""
    with open(os.devnull) as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), terminal._keyboard)
    assert terminal.process.wait(60) == 0


def test_a_race_ends_when_its_terminal_closes():
    with Terminal("play", "--countdown", "0") as terminal:
        terminal.wait_for("hints left")
        close_terminal(terminal)


@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "closed"])
def test_unsaved_edits_are_offered_back(ending):
    with Terminal("edit") as terminal:
        terminal.wait_for("path: ")
        terminal.type("right", " ")
        terminal.wait_for("untitled*")
        if ending == "closed":
            close_terminal(terminal)
        else:
            terminal.process.send_signal(getattr(signal, ending))
            assert terminal.exit_status() == 0
    with Terminal("edit") as terminal:
        terminal.wait_for("Restore them")
        terminal.type("\r")
        terminal.wait_for("untitled*")
    assert kept_edits() is None
