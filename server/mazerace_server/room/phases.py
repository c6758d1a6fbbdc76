"""The phases of a room, each with only the data that exists during it.

Lobby → Countdown → Racing → Saving → ShowingResults → Countdown → …, until Closed.
"""

import math
from dataclasses import dataclass, field
from typing import ClassVar

from msgspec.structs import replace

from mazerace.racing.course import Course
from mazerace.racing.race import Race
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import Settings
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_client import Phase, Results, YourRun
from mazerace_server.refused import Refused
from mazerace_server.room.race.referee import Referee


@dataclass(kw_only=True)
class BetweenRaces:
    starts_at: float = math.inf
    """When the countdown begins even if somebody isn't ready."""
    was_cut_off: bool = False
    """The server stopped during the last race, so that is to be run again."""


@dataclass(kw_only=True)
class Lobby(BetweenRaces):
    name: ClassVar = Phase.LOBBY


@dataclass
class ShowingResults(BetweenRaces):
    name: ClassVar = Phase.RESULTS
    results: Results
    identities: dict[int, str]
    """By seat, who raced. Some of those seats may since have been given up."""
    settings: FlatSettings = field(default_factory=FlatSettings)
    """Those of that race, for making `runs`."""
    daily_tries: frozenset[int] = frozenset()
    runs: dict[int, YourRun] = field(default_factory=dict)
    """By seat. They are not stored, so a restored room has none."""

    def as_saved(self) -> Results:
        """A snapshot is stored only after its race, so in a snapshot no race is still waiting."""
        results = self.results
        return replace(results, saved=True, waiting=False) if results.waiting else results


@dataclass
class Countdown:
    name: ClassVar = Phase.COUNTDOWN
    previous: Lobby | ShowingResults
    """Where the room goes back to if this race isn't run to its end."""
    race_id: str
    settings: Settings
    starts_at: float
    course: Course | None = None
    """None until the maze has been made."""


@dataclass
class Racing:
    name: ClassVar = Phase.RACING
    previous: Lobby | ShowingResults
    referee: Referee


@dataclass
class Saving:
    """The race is over and counted, but not yet announced. To players it is still running."""

    name: ClassVar = Phase.RACING
    race: Race
    following: ShowingResults


@dataclass
class Closed:
    name: ClassVar = Phase.LOBBY
    previous: Lobby | ShowingResults
    is_kept: bool
    """Whether the room can be opened again from its snapshot."""


RoomPhase = Lobby | Countdown | Racing | Saving | ShowingResults | Closed


def between_races(phase: RoomPhase) -> Lobby | ShowingResults:
    """The phase that the room would be in if it had to stop racing now."""
    match phase:
        case Lobby() | ShowingResults():
            return phase
        case Saving():
            return phase.following
        case _:
            return phase.previous


def check_between_races(phase: RoomPhase) -> None:
    if not isinstance(phase, BetweenRaces):
        raise Refused(ErrorCode.NOT_NOW, "That has to wait until this race is over.")
