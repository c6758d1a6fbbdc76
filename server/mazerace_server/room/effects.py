"""What a room asks the server around it to do, in order."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto

from mazerace.racing.race import Race
from mazerace.settings.grouped import MazeSource, Settings
from mazerace.wire.api import RoomSummary
from mazerace.wire.to_client import Error, ToClient
from mazerace_server.room.snapshot import Snapshot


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

    race_id: str
    source: MazeSource


@dataclass(slots=True)
class CheckDailyTries:
    """Find out who still has their try at a day's maze. Answer with `Room.daily_tries_checked`."""

    day: date
    key_hashes: dict[int, str]
    """By seat."""
    race_id: str | None = None
    """If this is set, also claim those tries for that race."""
    promised: frozenset[int] = frozenset()
    """The seats already told that their try counts, which holds even if the database is away."""


@dataclass(slots=True)
class ReturnDailyTries:
    """Give back the tries claimed for a race, apart from those of the players who ran it."""

    race_id: str
    kept_key_hashes: list[str]


@dataclass(slots=True)
class SaveRace:
    """Answer with `Room.race_ended`, and with `Room.race_saved_late` if it had to wait.

    The race won't change again. The room's snapshots count it from now on, so store none of them
    before the race itself.
    """

    race_id: str
    race: Race
    settings: Settings
    key_hashes: dict[int, str]
    """By seat, for those who are not guests."""
    daily_tries: frozenset[int] = frozenset()
    """The seats whose try at the daily maze counts."""
    board_names: dict[int, str] = field(default_factory=dict)
    """By seat, for those who didn't choose their name: one to use if they have none on record."""


class Unsaved(Enum):
    WAITING = auto()
    """The race will be saved when the database is back."""
    LOST = auto()
    """There are no records, or too many races are waiting already."""


@dataclass(slots=True)
class StoreRoom:
    snapshot: Snapshot
    listing: RoomSummary | None
    """The room's line in the public list, if it has one."""


@dataclass(slots=True)
class CloseRoom:
    """The room's last effect. If it `is_kept`, it can be opened again from its last snapshot."""

    is_kept: bool


Effect = (
    Send | Dismiss | MakeCourse | CheckDailyTries | ReturnDailyTries
    | SaveRace | StoreRoom | CloseRoom
)  # fmt: skip


class Outbox:
    """Where every part of a room puts its effects, until the room returns them."""

    def __init__(self) -> None:
        self.effects: list[Effect] = []

    def add(self, effect: Effect) -> None:
        self.effects.append(effect)

    def send(self, to: Sequence[int], message: ToClient) -> None:
        self.effects.append(Send(to, message))

    def tell(self, who: int, message: ToClient) -> None:
        self.effects.append(Send([who], message))

    def take(self) -> list[Effect]:
        effects, self.effects = self.effects, []
        return effects
