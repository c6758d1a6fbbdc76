"""The settings as a room uses them: the maze's source, the race's rules and the room's options."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Self

from mazerace.campaign.stages import Stage, stage_maze, stage_named
from mazerace.grid import MazeError
from mazerace.maze import Maze
from mazerace.settings.daily_rules import daily_settings
from mazerace.settings.flat import FlatSettings
from mazerace.settings.groups import THICK_FOG, MazeSettings, RaceRules, RoomOptions


@dataclass(frozen=True)
class Generated:
    settings: MazeSettings


@dataclass(frozen=True)
class OwnMaze:
    settings: MazeSettings
    """Its size and pieces. A maze that has no pieces gets the checkpoints asked for here."""
    maze: Maze


@dataclass(frozen=True)
class DailyMaze:
    day: date
    is_practice: bool = False

    @property
    def settings(self) -> MazeSettings:
        return MazeSettings.part_of(daily_settings(self.day))


@dataclass(frozen=True)
class StageMaze:
    stage: Stage

    @property
    def settings(self) -> MazeSettings:
        return MazeSettings.part_of(_fitted_to(stage_maze(self.stage), FlatSettings()))


MazeSource = Generated | OwnMaze | DailyMaze | StageMaze

RULES_FIXED_BY_STAGE = ("fog", "pace", "hints", "time_limit", "vary")


@dataclass(frozen=True)
class Settings:
    source: MazeSource
    rules: RaceRules
    room: RoomOptions

    @classmethod
    def of(cls, flat: FlatSettings, own_maze: Maze | None, today: date) -> Self:
        """Raises MazeError."""
        maze, rules = MazeSettings.part_of(flat), RaceRules.part_of(flat)
        source: MazeSource
        if flat.stage is not None:
            if flat.daily:
                raise MazeError("A race can be of a stage or of the daily maze, but not both.")
            source = StageMaze(stage := stage_named(flat.stage))
            # Everyone on a stage's board races by the same rules.
            fixed = RaceRules(fog=stage.fog, pace=stage.pace)
            rules = rules.but(**{name: getattr(fixed, name) for name in RULES_FIXED_BY_STAGE})
        elif flat.daily:
            source = DailyMaze(flat.day or today, is_practice=flat.day is not None)
            # Everyone on a day's board races by the same rules.
            rules = RaceRules.part_of(daily_settings(source.day)).but(countdown=flat.countdown)
        elif not flat.own_maze:
            source = Generated(maze.but(width=maze.width | 1, height=maze.height | 1))
        elif own_maze is None:
            raise MazeError("This room was not made with a maze of its own.")
        else:
            source = OwnMaze(MazeSettings.part_of(_fitted_to(own_maze, flat)), own_maze)
        rules.check_suits(source.settings)
        room = RoomOptions.part_of(flat)
        return cls(
            source, rules, room.but(public=False, rivals="hidden") if room.is_large else room
        )

    @cached_property
    def flat(self) -> FlatSettings:
        source = self.source
        daily = source if isinstance(source, DailyMaze) else None
        return FlatSettings(
            **vars(source.settings) | vars(self.rules) | vars(self.room),
            own_maze=isinstance(source, OwnMaze),
            daily=daily is not None,
            day=daily.day if daily and daily.is_practice else None,
            stage=self.stage.id if self.stage else None,
        )

    @property
    def stage(self) -> Stage | None:
        return self.source.stage if isinstance(self.source, StageMaze) else None

    @property
    def is_rated(self) -> bool:
        """Nobody could know the maze, gain much by faking a slow link, or end the race early."""
        if self.room.is_large or not self.room.auto_start:
            return False
        is_unknown = isinstance(self.source, Generated) and self.source.settings.seed is None
        return is_unknown and not (self.rules.fog and self.rules.fog <= THICK_FOG)


def _fitted_to(maze: Maze, flat: FlatSettings) -> FlatSettings:
    flat = flat.but(width=max(3, maze.width), height=max(3, maze.height), seed=None)
    if maze.pieces.has_pieces:
        counts = {kind: len(pieces) for kind, pieces in maze.pieces.piece_fields().items()}
        return flat.but(**counts | {"ice": bool(maze.ice)})
    if flat.changes_steps:
        raise MazeError(
            "Only checkpoints can be added to your own maze: place other pieces in the workshop."
        )
    return flat
