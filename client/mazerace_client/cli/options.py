"""Options that several commands share."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from mazerace.bots.levels import LevelName, line_up
from mazerace.files import Tell
from mazerace.generators.recipe import Recipe, odd
from mazerace.grid import Position
from mazerace.maze import Maze
from mazerace.settings.flat import FlatSettings
from mazerace.settings.grouped import Generated, MazeSource, OwnMaze
from mazerace.settings.groups import MAX_RACERS, SIZES, MazeSettings, RaceRules, RoomOptions, Size
from mazerace.settings.modes import MODES, USUAL, ModeName
from mazerace_client.cli.setting_flags import MazeFlags, RaceFlags, given
from mazerace_client.core.errors import BadInput
from mazerace_client.core.stored.user_files import load_maze

_PLAIN = FlatSettings()


def note(sentence: str) -> None:
    print(sentence, file=sys.stderr)


@Parameter(name="*", group="Maze")
@dataclass(kw_only=True)
class MazeOptions(MazeFlags):
    size: Size | None = None
    """small is 21x15, classic 39x21 (the default), large 61x41, huge 101x101 and giant 201x201."""

    def recipe(self, base: MazeSettings = _PLAIN) -> Recipe:
        """The options that were given, over `base`."""
        changes = given(self, MazeSettings)
        if self.size:
            changes = dict(zip(("width", "height"), SIZES[self.size], strict=True)) | changes
        if "algorithm" in changes:
            changes.setdefault("difficulty", None)
        recipe = Recipe.part_of(base).but(**changes)
        width, height = recipe.width, recipe.height
        if (odd(width), odd(height)) != (width, height):
            note(f"Sizes are odd, so {width}×{height} is rounded up to {odd(width)}×{odd(height)}.")
        return recipe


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

    def settings(self, maze: MazeOptions) -> FlatSettings:
        base = _PLAIN if self.maze else USUAL
        if self.mode:
            base = MODES[self.mode].applied_to(_PLAIN)
        return base.but(
            **vars(maze.recipe(base)), **given(self, RaceRules), **given(self, RoomOptions)
        )


def bot_levels(count: int, settings: FlatSettings) -> list[LevelName]:
    if not 0 <= count < MAX_RACERS:
        raise BadInput(f"The number of bots must be from 0 to {MAX_RACERS - 1}, not {count}.")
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
