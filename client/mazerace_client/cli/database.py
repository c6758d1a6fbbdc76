"""`mazerace database`: looking after a server's records. Only `restore` needs it stopped."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import App, Parameter

from mazerace.names import printable
from mazerace.words import counted
from mazerace_client.cli.options import note
from mazerace_client.cli.serving import database_at
from mazerace_client.core.errors import BadInput
from mazerace_client.core.stored.folders import data_folder

if TYPE_CHECKING:
    from mazerace_server.records.database import Database

app = App(name="database", help="Copy, back up, restore or moderate a server's records.")

Place = Annotated[
    str | None,
    Parameter(env_var="MAZERACE_DATABASE", help="A file or a postgresql:// URL, as for serve."),
]
Name = Annotated[str, Parameter(allow_leading_hyphen=True)]


@app.command
def copy(source: str, target: str, /) -> None:
    """Copy everything into an empty database, and check the copy.

    Args:
        source: An SQLite file or a postgresql:// URL. A file is not changed.
        target: Likewise. It must have no data.
    """
    from mazerace_server.records import copying

    with _as_bad_input():
        rows = copying.copy(database_at(source), database_at(target))
    counts = (counted(rows[f"{thing}s"], thing) for thing in ("race", "player", "room"))
    print(f"Copied and checked: {', '.join(counts)}.")


@app.command
def backup(file: str, /, *, database: Place = None) -> None:
    """Save the database as it is at this moment, in a new SQLite file."""
    from mazerace_server.records.copying import back_up

    if not (file and isinstance(target := database_at(file), Path)):
        raise BadInput("A backup goes to a file. To fill another database, use copy.")
    with _as_bad_input():
        back_up(database_at(database), target)
    print(printable(f"Saved {file}."))


@app.command
def restore(file: str, /, *, database: Place = None) -> None:
    """Put a backup in the database's place, and keep what was there. Stop the server first."""
    from mazerace_server.records import restoring

    backup, target = database_at(file), database_at(database)
    if not (file and isinstance(backup, Path) and isinstance(target, Path)):
        raise BadInput(
            "Only an SQLite file can be restored, and only from a file. "
            "To fill an empty PostgreSQL database, use: mazerace database copy FILE URL"
        )
    with _as_bad_input():
        kept = restoring.restore(backup, target)
    print(printable(f"Restored {target} from {file}."))
    if kept:
        print(printable(f"What it replaced is kept as {' and '.join(map(str, kept))}."))


@app.command
def find(name: Name, /, *, database: Place = None) -> None:
    """List the ids of the players who have raced under a name, and any guests who have."""
    from mazerace_server.records.copying import opened_for_reading
    from mazerace_server.records.moderation import find_players

    with (
        _as_bad_input(),
        opened_for_reading(database_at(database)) as records,
        records.frozen() as connection,
    ):
        found = find_players(connection, printable(name))
    for it in found:
        races = f"{counted(it.races, 'race')}, the latest {it.latest_race}"
        print(printable(f"{it.player or 'guests'}  {it.name}  {races}"))
    if not found:
        print("Nobody has raced under that name.")


@app.command
def hide(name: Name, /, *, undo: bool = False, database: Place = None) -> None:
    """Keep a name off the boards, races and replays, now and in future.

    Args:
        name: In any case.
        undo: Show it again.
    """
    from mazerace_server.records.moderation import hide_name, show_name

    with _opened(database) as records, records.writing(at_length=True) as connection:
        (show_name if undo else hide_name)(connection, printable(name))
    print("That name shows again." if undo else "That name is hidden.")


@app.command
def strike(race: str, /, *, database: Place = None) -> None:
    """Remove a race for good, and take back what it did to bests, boards and ratings."""
    from mazerace_server.records.moderation import strike_race

    with _opened(database) as records, records.writing(at_length=True) as connection:
        ratings = strike_race(connection, printable(race))
    why_none = "" if ratings else " It was unrated, or saved before changes of rating were kept."
    print(f"The race is struck, and {counted(ratings, 'rating')} put back.{why_none}")


@app.command
def erase(player: Name, /, *, guests: bool = False, database: Place = None) -> None:
    """Remove a player's records for good, and their name from races and rooms.

    Args:
        player: Their id, which find gives. With --guests, a name.
        guests: Erase that name from every race that was run under it without records.
    """
    from mazerace_server.records.erasing import erase_guests, erase_player, save_waiting_races
    from mazerace_server.records.waiting_files import WaitingFiles

    with _opened(database) as records:
        save_waiting_races(records, WaitingFiles(database_at(database), data_folder()))
        races = (erase_guests if guests else erase_player)(records, printable(player))
        is_log_empty = records.empty_log()
    print(f"The name is erased from {counted(races, 'race')}, and from every room.")
    if not is_log_empty:
        note("Another program is reading the database, so its -wal is emptied at the next write.")


@contextlib.contextmanager
def _opened(typed: str | None) -> Iterator["Database"]:
    from mazerace_server.records.database import Database

    with _as_bad_input(), contextlib.closing(Database(database_at(typed), must_exist=True)) as it:
        yield it


@contextlib.contextmanager
def _as_bad_input() -> Iterator[None]:
    from mazerace_server.records.backend import RecordsError

    try:
        yield
    except RecordsError as error:
        raise BadInput(str(error)) from None
