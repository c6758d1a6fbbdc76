"""What a room asks its shell to do, in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from mazerace.maze import Maze
from mazerace.racing.race import Race
from mazerace.racing.settings import Settings
from mazerace.wire.to_client import Error, ToClient


@dataclass(slots=True)
class Send:
    to: Sequence[int]
    message: ToClient


@dataclass(slots=True)
class Dismiss:
    """Send the error, then close the connection."""

    who: int
    error: Error


@dataclass(slots=True)
class MakeCourse:
    """Answer with `Room.course_made` or `Room.course_failed`."""

    settings: Settings
    own_maze: Maze | None = None
    day: date | None = None


@dataclass(slots=True)
class TellDaily:
    """Look up whether these seats' next race counts, and send each of them the answer."""

    day: date
    key_hashes: dict[int, str | None]
    """None for those who can only practise."""


@dataclass(slots=True)
class NoteAttempts:
    """A daily race has begun, which uses up the first attempt of those who still had it."""

    race_id: str
    day: date
    key_hashes: list[str]


@dataclass(slots=True)
class SaveRace:
    """Answer with `Room.race_saved`, whether or not it worked. The race won't change again.

    The room has already counted it, so until then store the room only together with the race.
    """

    race_id: str
    race: Race
    key_hashes: dict[int, str]
    """By seat, for those who are not guests."""


Effect = Send | Dismiss | MakeCourse | TellDaily | NoteAttempts | SaveRace
