"""The command that plays and verifies replays."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from mazerace.racing.replay import disputes
from mazerace.words import seconds
from mazerace_client.cli.options import PlayerOptions, note
from mazerace_client.cli.terminal import show
from mazerace_client.core.stored.user_files import load_replay, newest_replay

_DISPUTED = 1


def replay(
    file: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    /,
    *,
    verify: bool = False,
) -> int:
    """Watch a recorded race.

    Args:
        file: A replay file. By default, your latest race.
        verify: Run the race through the rules again, and confirm or dispute its results.
    """
    recorded = load_replay(file or newest_replay())
    if not verify:
        from mazerace_client.tui.replay import ReplayScreen

        show(PlayerOptions(), lambda: ReplayScreen(recorded))
        return 0
    if faults := disputes(recorded):
        note("\n".join(["The results are disputed.", *faults]))
        return _DISPUTED
    print("The results are confirmed.")
    for standing in recorded.standings:
        result = f"{seconds(standing.time_ms)}, score {standing.score}"
        print(f"{standing.place}. {standing.name}: {result}")
    return 0
