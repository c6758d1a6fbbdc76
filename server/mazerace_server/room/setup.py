"""The settings that a room races by, and the checks on changing them."""

from collections.abc import Callable
from datetime import date

import msgspec

from mazerace.maze import MazeError
from mazerace.racing.course import MIN_ROUTE, Course
from mazerace.racing.daily import daily_settings
from mazerace.racing.modes import modes_after
from mazerace.racing.settings import ROOM_OPTIONS, SEEDS, RoomRequest, Settings
from mazerace.wire.codes import ErrorCode
from mazerace.wire.features import FIRST_RELEASE_SETTINGS, can_race
from mazerace_server.refused import Refused
from mazerace_server.room.effects import MakeCourse
from mazerace_server.room.members.seat import Seat
from mazerace_server.room.snapshot import StoredSetup


class Setup:
    def __init__(self, stored: StoredSetup, today: Callable[[], date]) -> None:
        """Raises Refused or MazeError."""
        self._own_maze_data = stored.own_maze
        self._own_maze = stored.own_maze.to_maze() if stored.own_maze else None
        self._races_on_seed = stored.races_on_seed
        self._today = today
        self._day_shown = today()
        self.settings = self._as_used(stored.settings)

    def stored(self) -> StoredSetup:
        return StoredSetup(self.settings, self._own_maze_data, self._races_on_seed)

    @property
    def day(self) -> date | None:
        """Whose daily maze the next race is on. It changes only in `move_to_new_day`."""
        return self.settings.day or self._day_shown if self.settings.daily else None

    def move_to_new_day(self) -> bool:
        """Returns whether midnight has passed in a room for today's maze."""
        before, self._day_shown = self.day, self._today()
        if self.day == before:
            return False
        self.settings = self._as_used(self.settings)
        return True

    def changes_in_whole(self, given: dict[str, object]) -> dict[str, object]:
        """Start from the defaults, but keep what a client of the first release can't know of."""
        defaults = msgspec.to_builtins(Settings())
        changes = {name: defaults[name] for name in FIRST_RELEASE_SETTINGS} | given
        if self.settings.hides_seed and changes["seed"] is None:
            del changes["seed"]  # null is all that the client was shown
        if changes["algorithm"] != defaults["algorithm"]:
            changes.setdefault("difficulty", None)  # the client has chosen what goes in its place
        return changes

    def amended(self, changes: dict[str, object]) -> Settings:
        """The settings as they would be after these changes. Raises Refused."""
        before = self.settings
        after = self._as_used(msgspec.convert(msgspec.to_builtins(before) | changes, Settings))
        if after.daily and (not before.daily or (before.day and not after.day)):
            # That would use up the one try of players who came for something else.
            raise Refused(ErrorCode.BAD_SETTINGS, "Only a new room can be for the daily maze.")
        if after.hides_seed and not before.hides_seed and after.seed == before.seed:
            return after.but(seed=None)  # Whoever has seen it could make the hidden maze.
        return after

    def change_to(self, settings: Settings) -> None:
        if settings.seed != self.settings.seed:
            self._races_on_seed = 0
        self.settings = settings

    def next_race(self, race_id: str) -> MakeCourse:
        """With that race's own seed: a chosen one counts up from race to race."""
        settings = self.settings
        if settings.own_maze:
            return MakeCourse(race_id, settings.but(seed=None), self._own_maze)
        if settings.seed is not None:
            settings = settings.but(seed=(settings.seed + self._races_on_seed) % SEEDS)
        return MakeCourse(race_id, settings, day=self.day)

    def note_race_ended(self, racers: list[Seat], *, is_cup: bool) -> None:
        self._races_on_seed += 1
        if is_cup and self.settings.vary:
            varied = (mode.applied_to(self.settings) for mode in modes_after(self.settings))
            self.settings = next(
                it for it in varied if all(can_race(seat.features, it) for seat in racers)
            )

    def _as_used(self, settings: Settings) -> Settings:
        """The settings as the room will really use them. Raises Refused."""
        if settings.daily:
            return self._on_daily_maze(settings)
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

    def _on_daily_maze(self, settings: Settings) -> Settings:
        """Everyone on a day's board races by the same rules."""
        day = settings.day or self._day_shown
        if day > self._today():
            raise Refused(ErrorCode.BAD_SETTINGS, f"The maze of {day} is not out yet.")
        kept = {name: getattr(settings, name) for name in ("countdown", "day", *ROOM_OPTIONS)}
        return daily_settings(day).but(**kept)

    def _on_own_maze(self, settings: Settings) -> Settings:
        if (maze := self._own_maze) is None:
            raise Refused(ErrorCode.BAD_SETTINGS, "This room was not made with a maze of its own.")
        checkpoints = len(maze.checkpoints) or settings.checkpoints
        return settings.but(
            width=max(3, maze.width), height=max(3, maze.height), checkpoints=checkpoints
        )


def check_own_maze(request: RoomRequest) -> None:
    """Raises Refused unless it can be raced."""
    try:
        if request.maze:
            Course.on(request.maze.to_maze())
    except MazeError as error:
        raise Refused(ErrorCode.BAD_MAZE, str(error)) from None
