"""The line that a player shares after a race. It gives no route away."""

from datetime import date

from mazerace.racing.medals import Medal, Scored
from mazerace.settings.flat import FlatSettings
from mazerace.settings.modes import title_of
from mazerace.words import counted, seconds


def race_title(settings: FlatSettings, day: date | None, *, is_practice: bool = False) -> str:
    """A daily maze's date, or the name of the stage or mode."""
    if day is None:
        return title_of(settings)
    return f"{day} (practice)" if is_practice else str(day)


def race_link(address: str | None, race: str, seat: int) -> str | None:
    return f"{address}/races/{race}?racer={seat}" if address else None


def share_line(
    title: str,
    run: Scored,
    won: Medal | None,
    choices: int,
    right_choices: int,
    streak: int | None,
    link: str | None,
) -> str:
    parts = [seconds(run.time_ms)]
    if won:
        parts.append(f"{won} medal")
    if choices:
        parts.append(f"{right_choices}/{choices} choices")
    if run.hints:
        parts.append(counted(run.hints, "hint"))
    if streak:
        parts.append(f"streak {streak}")
    line = f"Maze Race {title}: {', '.join(parts)}"
    return f"{line} {link}" if link else line
