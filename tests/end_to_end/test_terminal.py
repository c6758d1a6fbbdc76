"""The real command, with real keys, in a pseudo-terminal."""

import re
import signal

import pytest

from tests.support.mazes import FORK
from tests.support.processes import Terminal, posix_only

pytestmark = posix_only


def test_two_people_in_two_terminals_race_and_one_restarts_midway(tmp_path):
    (maze := tmp_path / "fork.txt").write_text("\n".join(FORK.split()))
    room = ["--host", "127.0.0.1", "--port", "0", "--countdown", "0", "--maze", str(maze)]
    with Terminal("host", "--name", "Ada", *room) as ada:
        ada.wait_for("Invite")
        invite = re.search(r"http://\S+", ada.text)[0]
        with Terminal("join", invite, "--name", "[red]Bob", "--steps", NO_COLOR="1") as bob:
            bob.wait_for("Racers 2/8")
            ada.type("\r")
            bob.type("\r")
            bob.wait_for("██@@        ██")
            bob.type("right", "right", "right", " ")
            ada.wait_for("1 [] [red]Bob")
            bob.wait_for("2 hints left")
            ada.wait_for("@@    []")

        with Terminal("join", invite, NO_COLOR="1") as bob:
            bob.wait_for("██<>····@@••██")
            bob.wait_for("2 hints left")
            ada.type("right")
            ada.wait_for("S ··@@")
            ada.read(0.3)
            ada.type("d")
            ada.wait_for("Finished")
            bob.type("l")
            bob.wait_for("You came 2nd")
            bob.wait_for(lambda: re.search(r"\[red\]Bob .* 6/6 +1 ", bob.text))
            bob.type("\x1b")
            assert bob.exit_status() == 0 and bob.is_restored
        ada.read(0.3)
        ada.type("\x03")
        assert ada.exit_status() == 0 and ada.is_restored


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_the_terminal_is_restored_after_a_signal(number):
    with Terminal("play", "--countdown", "0", "--bots", "1") as terminal:
        terminal.wait_for("hints left")
        assert not terminal.is_restored
        terminal.process.send_signal(number)
        terminal.exit_status()
        assert terminal.is_restored and b"Traceback" not in terminal.output


def test_a_line_typed_in_one_burst_all_goes_to_the_chat():
    with Terminal("host", "--name", "Ada", "--host", "127.0.0.1", "--port", "0") as ada:
        ada.wait_for("Press / to chat")
        ada.type("/hello 2 all/\r")
        ada.wait_for("Ada hello 2 all/")
        assert "Classic" in ada.text
