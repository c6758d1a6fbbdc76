"""What a room asks its shell to do, in order."""

from collections.abc import Sequence
from dataclasses import dataclass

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
    races_before: int


@dataclass(slots=True)
class NoteAttempts:
    """A daily race has begun. Its racers' later ones aren't their first, even if saved sooner."""

    race: Race
    key_hashes: dict[int, str]


@dataclass(slots=True)
class SaveRace:
    """Answer with `Room.race_saved`, whether or not it worked. The race won't change again."""

    race: Race
    key_hashes: dict[int, str]


Effect = Send | Dismiss | MakeCourse | NoteAttempts | SaveRace
