"""The settings that a room races by, and the checks on changing them."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

import msgspec

from mazerace.campaign.stages import CHAPTERS, stage_after
from mazerace.generators.recipe import Recipe
from mazerace.grid import MazeError
from mazerace.racing.course import MIN_ROUTE
from mazerace.settings.declaration import declarations
from mazerace.settings.flat import SEED_LIMIT, FlatSettings
from mazerace.settings.grouped import RULES_FIXED_BY_STAGE, DailyMaze, Generated, Settings
from mazerace.settings.groups import MazeSettings
from mazerace.settings.modes import USUAL, next_mode
from mazerace.wire.codes import ErrorCode
from mazerace_server.refused import Refused
from mazerace_server.room.snapshot import StoredSetup

_REPLACED_BY_STAGE = (*declarations(MazeSettings), *RULES_FIXED_BY_STAGE, "own_maze")


class Setup:
    def __init__(self, stored: StoredSetup, today: Callable[[], date]) -> None:
        """Raises Refused or MazeError."""
        self._own_maze_data = stored.own_maze
        self._own_maze = stored.own_maze.to_maze() if stored.own_maze else None
        self._races_on_seed = stored.races_on_seed
        self._today = today
        self.settings = self._checked(stored.settings, today())

    def stored(self) -> StoredSetup:
        return StoredSetup(self.settings.flat, self._own_maze_data, self._races_on_seed)

    @property
    def daily(self) -> DailyMaze | None:
        return self.settings.source if isinstance(self.settings.source, DailyMaze) else None

    def move_to_new_day(self) -> bool:
        """Returns whether midnight has passed in a room for today's maze."""
        if not self.daily or self.daily.is_practice or self.daily.day == self._today():
            return False
        self.settings = self._checked(self.settings.flat, self._today())
        return True

    def amended(self, changes: dict[str, object]) -> Settings:
        """The settings as they would be after these changes. Raises Refused."""
        before = self.settings.flat
        wanted = msgspec.convert(msgspec.to_builtins(before) | changes, FlatSettings)
        if wanted.daily and (not before.daily or (before.day and not wanted.day)):
            # That would use up the one try of players who came for something else.
            raise Refused(ErrorCode.BAD_SETTINGS, "Only a new room can be for the daily maze.")
        if before.stage and wanted.stage == before.stage:
            _check_stage_is_unchanged(before, wanted)
        if before.stage and not wanted.stage:  # A stage's size and pieces suit no other maze.
            usual = {name: getattr(USUAL, name) for name in _REPLACED_BY_STAGE}
            wanted = wanted.but(**{name: it for name, it in usual.items() if name not in changes})
        if wanted.stage and not before.stage:
            wanted = wanted.but(daily=False, day=None)
        if wanted.own_maze and not before.own_maze:  # These were for the generated mazes.
            wanted = wanted.but(doors=0, portals=0, gates=0, ice=False)
        if wanted.hides_seed and not before.hides_seed and wanted.seed == before.seed:
            wanted = wanted.but(seed=None)  # Whoever has seen it could make the hidden maze.
        return self._checked(wanted, self.daily.day if self.daily else self._today())

    def change_to(self, settings: Settings) -> None:
        if settings.flat.seed != self.settings.flat.seed:
            self._races_on_seed = 0
        self.settings = settings

    def next_race(self) -> Settings:
        """The settings for the next race. A chosen seed goes up by one with each race."""
        source = self.settings.source
        if not isinstance(source, Generated) or source.settings.seed is None:
            return self.settings
        seed = (source.settings.seed + self._races_on_seed) % SEED_LIMIT
        return replace(self.settings, source=Generated(source.settings.but(seed=seed)))

    def note_race_ended(self, *, is_cup: bool) -> None:
        self._races_on_seed += 1
        flat, stage = self.settings.flat, self.settings.stage
        if stage and flat.rounds > 1:
            following = stage_after(stage) or CHAPTERS[0].stages[0]
            self.settings = self._checked(flat.but(stage=following.id), self._today())
        elif is_cup and flat.vary:
            self.settings = self._checked(next_mode(flat).applied_to(flat), self._today())

    def _checked(self, flat: FlatSettings, day: date) -> Settings:
        try:
            settings = Settings.of(flat, self._own_maze, day)
            match settings.source:
                case DailyMaze(day) if day > self._today():
                    raise MazeError(f"The maze of {day} is not out yet.")
                case Generated(maze):
                    Recipe.part_of(maze)  # This refuses settings that don't go together.
                    if (maze.width - 3) + (maze.height - 3) < MIN_ROUTE:
                        raise MazeError("That maze is too small to race: try at least 5×5.")
        except MazeError as error:
            raise Refused(ErrorCode.BAD_SETTINGS, str(error)) from None
        return settings


def _check_stage_is_unchanged(before: FlatSettings, wanted: FlatSettings) -> None:
    if any(getattr(before, name) != getattr(wanted, name) for name in _REPLACED_BY_STAGE):
        raise Refused(
            ErrorCode.BAD_SETTINGS, "A stage has its own maze and rules: choose a mode first."
        )
