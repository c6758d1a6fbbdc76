"""Small bar charts: of a player's latest races, and of one run."""

from collections.abc import Sequence
from statistics import mean

from rich.style import Style
from rich.text import Text

from mazerace.wire.api import PlayerProgress
from mazerace.words import counted
from mazerace_client.core.race.recorded_run import RecordedRun
from mazerace_client.tui.palette import ACCENT, BOLD, FAINT, GOOD

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_HEIGHT, _AXIS, _RECENT = 5, 6, 10


def progress_chart(progress: PlayerProgress, width: int) -> list[Text]:
    races = progress.races[-max(1, width - _AXIS) :]
    scores = [race.score / 10 for race in races]
    shares = [100 * (it.right_choices or 0) / it.choices if it.choices else None for it in races]
    known = [share for share in shares if share is not None]
    bar = max(1, min(3, (width - _AXIS) // len(races)))
    lately = f"{mean(known[-_RECENT:]):.0f}% lately" if known else "none counted yet"
    return [
        Text.assemble((" Score", BOLD), f"  {10 * mean(scores[-_RECENT:]):.0f} lately"),
        *_bars(scores, "1000", bar, ACCENT),
        Text.assemble((" Choices right first time", BOLD), f"  {lately}"),
        *_bars(shares, "100%", bar, GOOD),
        Text(f"{'':{_AXIS}}{counted(len(races), 'race')} finished, the latest on the right", FAINT),
    ]


def steps_left_chart(run: RecordedRun, width: int, height: int) -> list[Text]:
    """A wrong turn shows as a hill, and standing still as a level stretch."""
    columns = max(1, width - _AXIS)
    left = [run.steps_left_at(run.length_ms * it / columns) for it in range(columns)]
    most = max(1, *left)
    bars = _bars([100 * it / most for it in left], str(most), 1, ACCENT, height - 1)
    return [Text("Steps from the finish, as you ran", FAINT), *bars]


def _bars(
    percents: Sequence[float | None], top: str, bar: int, style: Style, height: int = _HEIGHT
) -> list[Text]:
    eighths = [round((it or 0) * height * 8 / 100) for it in percents]
    labels = {height - 1: top, 0: "0"}
    lines = []
    for row in reversed(range(height)):
        label = labels.get(row, "")
        blocks = (_EIGHTHS[min(8, max(0, it - 8 * row))] for it in eighths)
        drawn = "".join((block * max(1, bar - 1)).ljust(bar) for block in blocks)
        lines.append(Text.assemble((f"{label:>{_AXIS - 1}}│", FAINT), (drawn, style)))
    return lines
