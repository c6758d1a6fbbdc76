"""The `mazerace` command. Each command imports the heavy libraries that it needs."""

import io
import os
import re
import sys
import traceback
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from typing import get_args

from cyclopts import App, ArgumentCollection, CycloptsError, Parameter, UnusedCliTokensError
from cyclopts.config import Env

from mazerace.grid import MazeError
from mazerace.names import BadName, printable
from mazerace.version import VERSION
from mazerace_client.cli import bots, campaign, database, mazes, racing, replays, serving
from mazerace_client.cli.standard_output import ReaderGone, discard_output, report_output_failures
from mazerace_client.core.errors import BadInput, UserError

_OUR_BUG, _INTERRUPTED = 70, 130
_URL_PASSWORD = re.compile(r"(:/+[^\s:/@]*:(?=\S*@)|\bpassword=)(?:\S*(?=@)|[^\s&]*)")


def _refuse_fractions(app: App, commands: tuple[str, ...], arguments: ArgumentCollection) -> None:
    """cyclopts would round a fraction that is given for an integer, and so take 0.4 as 0."""
    for argument in arguments:
        if int in (argument.hint, *get_args(argument.hint)):
            for token in argument.tokens:
                if _is_fraction(token.value):
                    name = token.keyword or argument.name
                    raise BadInput(f"{name} takes a whole number, not {token.value}.")


def _is_fraction(typed: str) -> bool:
    try:
        number = Decimal(typed)
        return number.is_finite() and number != number.to_integral_value()
    except InvalidOperation:
        return False


app = App(
    name="mazerace",
    help="Race your friends through mazes. With no command, opens the menu.",
    version=VERSION,
    default_parameter=Parameter(negative=()),
    config=_refuse_fractions,
    help_format="plaintext",
    result_action="return_value",
)
app.default(racing.menu)
_COMMANDS: list[Callable[..., int | None]] = [campaign.campaign, racing.play]
_COMMANDS += [racing.host, racing.join, racing.daily]
_COMMANDS += [replays.replay, mazes.generate, mazes.solve, mazes.edit, bots.bot, bots.arena]
for order, command in enumerate(_COMMANDS):
    app.command(command, sort_key=order)
app.command(serving.serve, config=[Env("MAZERACE_", command=False), _refuse_fractions])
app.command(database.app)


def main() -> None:
    report_output_failures()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(run(sys.argv[1:]))
    except Exception:
        # Left to Python, the status would be 1, which a script reads as "no path".
        traceback.print_exc()
        sys.exit(_OUR_BUG)


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit status."""
    _drop_blank_variables()
    try:
        status = app(arguments, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except UserError as error:
        return _fail(str(error), error.exit_status)
    except UnusedCliTokensError as error:
        sentence = f"{' '.join(error.unused_tokens or [])!r} is not expected here: see --help."
        return _fail(sentence, BadInput.exit_status)
    except (CycloptsError, MazeError, BadName) as error:
        return _fail(" ".join(str(error).split()), BadInput.exit_status)
    except ReaderGone:
        return 0
    except BrokenPipeError:
        # Standard error was going to a reader who has left, as with `2>&1 | head`.
        discard_output(sys.stderr.fileno())
        return 0
    except MemoryError:
        return _fail("There is not enough memory for a maze of that size.", BadInput.exit_status)
    except KeyboardInterrupt:
        return _INTERRUPTED
    return int(status or 0)


def _drop_blank_variables() -> None:
    """A blank variable means the default. As a host, it would mean every interface."""
    for name, value in list(os.environ.items()):
        if name.startswith("MAZERACE_") and not value.strip():
            del os.environ[name]


def _fail(sentence: str, status: int) -> int:
    try:
        # A complaint about the arguments may quote a database's URL.
        print(printable(_URL_PASSWORD.sub(r"\1***", sentence)), file=sys.stderr)
    except OSError:
        # Standard error may be on the same full disk. The status must still be right.
        discard_output(sys.stderr.fileno())
    return status
