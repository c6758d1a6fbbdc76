"""Options that several commands share."""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from mazerace.bots.levels import LevelName, line_up
from mazerace.campaign.stages import stage_named
from mazerace.files import Tell
from mazerace.generators.recipe import Recipe, odd
from mazerace.grid import Position, check_size
from mazerace.maze import Maze
from mazerace.picture_recipe import names_a_picture
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import RULES_FIXED_BY_STAGE, Generated, MazeSource, OwnMaze
from mazerace.settings.groups import MAX_IN_SIGHT, SIZES, MazeSettings, RaceRules, RoomOptions, Size
from mazerace.settings.modes import FOR_A_CLASS, MODES, USUAL, ModeName
from mazerace_client.cli.setting_flags import MazeFlags, RaceFlags, given
from mazerace_client.core.errors import BadInput
from mazerace_client.core.stored.user_files import load_maze, load_shape

_PLAIN = FlatSettings()


def note(sentence: str) -> None:
    print(sentence, file=sys.stderr)


@Parameter(name="*", group="Maze")
@dataclass(kw_only=True)
class MazeOptions(MazeFlags):
    size: Size | None = None
    """small is 21x15, classic 39x21 (the default), large 61x41, huge 101x101 and giant 201x201."""

    def recipe(self, base: MazeSettings = _PLAIN) -> Recipe:
        return Recipe.part_of(self.over(base))

    def over(self, base: MazeSettings) -> MazeSettings:
        """The options that were given, over `base`."""
        changes = given(self, MazeSettings)
        if self.size:
            changes = dict(zip(("width", "height"), SIZES[self.size], strict=True)) | changes
        if "algorithm" in changes:
            changes.setdefault("difficulty", None)
        settings = MazeSettings.part_of(base).but(**changes)
        width, height = settings.width, settings.height
        check_size(width, height)
        if (odd(width), odd(height)) != (width, height):
            note(f"Sizes are odd, so {width}×{height} is rounded up to {odd(width)}×{odd(height)}.")
        return settings


@Parameter(name="*", group="Maze")
@dataclass(kw_only=True)
class GenerateOptions(MazeOptions):
    """Unlike a room's maze, this one can take its shape from a picture."""

    shape: str | None = None
    """Keep the maze inside a circle, heart, star or diamond, or the dark part of a picture file."""
    mode: ModeName | None = None
    """Make the maze of this way to play, which the other options adjust."""

    def recipe(self, base: MazeSettings = _PLAIN) -> Recipe:
        if self.mode:
            base = MODES[self.mode].applied_to(_PLAIN)
        if self.shape is not None and names_a_picture(self.shape):
            return load_shape(Path(self.shape), replace(self, shape=None).over(base), note)
        return super().recipe(base)


@Parameter(name="*", group="Reading a maze file")
@dataclass(kw_only=True)
class FileOptions:
    start: Annotated[str | None, Parameter(name="--from", allow_leading_hyphen=True)] = None
    """The start as ROW,COL, counted from 0."""
    goal: Annotated[str | None, Parameter(name="--to", allow_leading_hyphen=True)] = None
    """The goal as ROW,COL."""
    wall: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None
    """The symbols that are wall; all others are then floor. In a picture, dark or light."""

    def load(self, path: Path, *, any_ends: bool = False, tell: Tell = note) -> Maze:
        start, goal = _position(self.start, "--from"), _position(self.goal, "--to")
        return load_maze(path, self.wall, start, goal, tell=tell, any_ends=any_ends)


@Parameter(name="*", group="Race")
@dataclass(kw_only=True)
class RaceOptions(RaceFlags):
    mode: ModeName | None = None
    """A named way to play, which the other options adjust."""
    maze: Path | None = None
    """Race on the maze in this file."""

    def settings_for(
        self, maze: MazeOptions, stage: str | None, *, for_class: bool = False
    ) -> FlatSettings:
        """A stage has its own maze and rules, so options that would change them are refused."""
        if stage is None:
            return self.settings(maze, for_class=for_class)
        stage_named(stage)
        changes_rules = given(self, RaceRules).keys() & set(RULES_FIXED_BY_STAGE)
        if changes_rules or self.mode or self.maze or maze != MazeOptions():
            raise BadInput(
                "A stage has its own maze, fog, pace, hints and time limit: "
                "leave out --stage, or the options for those."
            )
        return self.settings(maze, for_class=for_class).but(stage=stage)

    def settings(self, maze: MazeOptions, *, for_class: bool = False) -> FlatSettings:
        # With these, a seed gives the maze that `generate` makes. The seed itself must not decide,
        # because `arena` picks one and promises the same races if it is given back.
        is_as_generated = given(maze, MazeSettings).keys() & {"algorithm", "difficulty"}
        base = _PLAIN if self.maze or is_as_generated else USUAL
        if self.mode:
            base = MODES[self.mode].applied_to(_PLAIN)
        if for_class:
            base = base.but(**FOR_A_CLASS)
        return base.but(
            **vars(maze.recipe(base)), **given(self, RaceRules), **given(self, RoomOptions)
        )


def bot_levels(count: int, settings: FlatSettings) -> list[LevelName]:
    if not 0 <= count < MAX_IN_SIGHT:
        raise BadInput(f"The number of bots must be from 0 to {MAX_IN_SIGHT - 1}, not {count}.")
    return line_up(count, settings.bot_level)


def source_of(settings: FlatSettings, own_maze: Maze | None) -> MazeSource:
    maze_settings = MazeSettings.part_of(settings)
    return OwnMaze(maze_settings, own_maze) if own_maze else Generated(maze_settings)


@Parameter(name="*", group="You")
@dataclass(kw_only=True)
class PlayerOptions:
    name: str | None = None
    """Your name, which is remembered."""
    steps: bool = False
    """Make each press one step, rather than a run to the next junction."""


def _position(typed: str | None, option: str) -> Position | None:
    if typed is None:
        return None
    if match := re.fullmatch(r"\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*", typed):
        return int(match[1]), int(match[2])
    raise BadInput(f"{option} takes ROW,COL, such as 1,1, not {typed!r}.")
