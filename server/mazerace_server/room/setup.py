"""The settings that a room races by, and the checks on changing them."""

from collections.abc import Callable
from datetime import date
from typing import Self

import msgspec

from mazerace.maze import Maze, MazeError
from mazerace.racing.course import MIN_ROUTE, Course
from mazerace.racing.daily import daily_settings
from mazerace.racing.modes import modes_after
from mazerace.racing.settings import SEEDS, MazeData, RoomRequest, Settings
from mazerace.wire.codes import ErrorCode
from mazerace.wire.features import FIRST_RELEASE_SETTINGS, can_race
from mazerace_server.refused import Refused
from mazerace_server.room.effects import MakeCourse
from mazerace_server.room.seats import Seats
from mazerace_server.room.snapshot import StoredSetup


class Setup:
    def __init__(
        self, settings: Settings, own_maze: Maze | None, today: Callable[[], date]
    ) -> None:
        """Raises Refused."""
        self._own_maze = own_maze
        self._own_maze_data = MazeData.of(own_maze) if own_maze else None
        self._today = today
        self._races_on_seed = 0
        self.settings = self._agreed(settings)

    @classmethod
    def restore(cls, stored: StoredSetup, today: Callable[[], date]) -> Self:
        """Raises Refused or MazeError."""
        setup = cls(stored.settings, stored.own_maze.to_maze() if stored.own_maze else None, today)
        setup._races_on_seed = stored.races_on_seed
        return setup

    def snapshot(self) -> StoredSetup:
        return StoredSetup(self.settings, self._own_maze_data, self._races_on_seed)

    @property
    def day(self) -> date | None:
        """Whose daily maze the next race is on."""
        return self.settings.day or self._today() if self.settings.daily else None

    def configure(self, given: dict[str, object], seats: Seats) -> None:
        """Start from the defaults, but keep what a client of the first release can't know of."""
        defaults = msgspec.to_builtins(Settings())
        changes = {name: defaults[name] for name in FIRST_RELEASE_SETTINGS} | given
        if self.settings.hides_seed and changes["seed"] is None:
            del changes["seed"]  # null is all that the client was shown
        if changes["algorithm"] != defaults["algorithm"]:
            changes.setdefault("difficulty", None)  # the client has chosen what goes in its place
        self.amend(changes, seats)

    def amend(self, changes: dict[str, object], seats: Seats) -> None:
        """Raises Refused."""
        before = self.settings
        wanted = msgspec.convert(msgspec.to_builtins(before) | changes, Settings)
        agreed = self._agreed(wanted)
        _check_change(before, agreed, seats)
        self.settings = agreed
        if wanted.seed != before.seed:
            self._races_on_seed = 0

    def next_race(self) -> MakeCourse:
        """With that race's own seed: a chosen one counts up from race to race."""
        settings, day = self.settings, self.day
        if day:
            self.settings = _on_day(settings, day)  # midnight may have passed
            return MakeCourse(self.settings, day=day)
        if settings.own_maze:
            return MakeCourse(settings.but(seed=None), self._own_maze)
        if settings.seed is None:
            return MakeCourse(settings)
        return MakeCourse(settings.but(seed=(settings.seed + self._races_on_seed) % SEEDS))

    def vary(self, seats: Seats) -> None:
        """Move on to the next mode that everybody here can race."""
        varied = (mode.applied_to(self.settings) for mode in modes_after(self.settings))
        self.settings = next(
            it for it in varied if all(can_race(seat.features, it) for seat in seats.racers())
        )

    def race_ended(self) -> None:
        self._races_on_seed += 1

    def _agreed(self, settings: Settings) -> Settings:
        """The settings as the room will really use them."""
        if settings.daily:
            today = self._today()
            if (day := settings.day or today) > today:
                raise Refused(ErrorCode.BAD_SETTINGS, f"The maze of {day} is not out yet.")
            return _on_day(settings.but(day=None if day == today else day), day)
        if settings.day:
            settings = settings.but(day=None)
        if settings.own_maze:
            return self._on_own_maze(settings)
        settings = settings.rounded()
        if (settings.width - 3) + (settings.height - 3) < MIN_ROUTE:
            raise Refused(
                ErrorCode.BAD_SETTINGS, "That maze is too small to race: try at least 5×5."
            )
        try:
            settings.recipe()
        except MazeError as error:
            raise Refused(ErrorCode.BAD_SETTINGS, str(error)) from None
        return settings

    def _on_own_maze(self, settings: Settings) -> Settings:
        if (maze := self._own_maze) is None:
            raise Refused(ErrorCode.BAD_SETTINGS, "This room was not made with a maze of its own.")
        checkpoints = len(maze.checkpoints) or settings.checkpoints
        return settings.but(
            width=max(3, maze.width), height=max(3, maze.height), checkpoints=checkpoints
        )


def _on_day(settings: Settings, day: date) -> Settings:
    """Everyone on a day's board races by the same rules."""
    free = ("countdown", "public", "max_racers", "day", "chat")
    return daily_settings(day).but(**{name: getattr(settings, name) for name in free})


def _check_change(before: Settings, after: Settings, seats: Seats) -> None:
    if after.max_racers < len(seats.racers()):
        raise Refused(
            ErrorCode.BAD_SETTINGS, "There are already more racers than that in the room."
        )
    for seat in seats.racers():
        if not can_race(seat.features, after):
            raise Refused(
                ErrorCode.BAD_SETTINGS,
                f"{seat.name}'s Maze Race is too old for checkpoints: they can upgrade it, or use "
                "the browser.",
            )
    if after.daily and (not before.daily or (before.day and not after.day)):
        # That would use up the one attempt of players who came for something else.
        raise Refused(ErrorCode.BAD_SETTINGS, "Only a new room can be for the daily maze.")


def own_maze_of(request: RoomRequest) -> Maze | None:
    """Raises Refused unless it can be raced."""
    try:
        return Course.on(request.maze.to_maze()).maze if request.maze else None
    except MazeError as error:
        raise Refused(ErrorCode.BAD_MAZE, str(error)) from None
