"""Options that several commands share."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from mazerace.generators import Algorithm, Recipe, odd
from mazerace.maze import Maze, Position
from mazerace.racing.settings import MAX_RACERS, SIZES, Settings, Size
from mazerace.wire.codec import Malformed, validated
from mazerace_client.bots.levels import LevelName, line_up
from mazerace_client.core.stored.user_files import load_maze
from mazerace_client.core.trouble import BadInput

_USUAL = Settings()


def note(sentence: str) -> None:
    print(sentence, file=sys.stderr)


@Parameter(name="*", group="Maze")
@dataclass(kw_only=True)
class MazeOptions:
    size: Size = "classic"
    """small is 21x15, classic 39x21, large 61x41, huge 101x101 and giant 201x201."""
    width: int | None = None
    """In tiles, border included. Overrules --size."""
    height: int | None = None
    """In tiles, border included. Overrules --size."""
    algorithm: Algorithm = "kruskal"
    seed: int | None = None
    """The same seed gives the same maze."""
    loops: float = Recipe.loops
    """The share of dead ends to open, from 0 to 1."""
    density: float = Recipe.density
    """For scatter: the chance that a tile is wall."""
    share: float = Recipe.share
    """For rows: the share of walls between cells to open."""

    def recipe(self) -> Recipe:
        width = SIZES[self.size][0] if self.width is None else self.width
        height = SIZES[self.size][1] if self.height is None else self.height
        recipe = Recipe(
            width, height, self.algorithm, self.seed, self.loops, self.density, self.share
        )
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
    """The symbol, or symbols, that are wall. All others are then floor."""

    def load(self, path: Path, *, any_ends: bool = False) -> Maze:
        start, goal = _position(self.start, "--from"), _position(self.goal, "--to")
        return load_maze(path, self.wall, start, goal, any_ends=any_ends)


@Parameter(name="*", group="Race")
@dataclass(kw_only=True)
class RaceOptions:
    maze: Path | None = None
    """Race on the maze in this file."""
    pace: float = _USUAL.pace
    """The top speed in steps a second, up to 30."""
    hints: int = _USUAL.hints
    """Hints for each racer."""
    fog: int | None = None
    """See only this many tiles around you, up to 12."""
    countdown: float = _USUAL.countdown
    """In seconds."""
    time_limit: float = _USUAL.time_limit
    """In seconds, up to 1800."""
    max_racers: int = _USUAL.max_racers
    """Up to 64."""
    public: bool = False
    """List the room on the server."""
    level: LevelName | None = None
    """The bots' level. They are mixed unless this is given."""

    def settings(self, recipe: Recipe) -> Settings:
        chosen = {name: value for name, value in vars(self).items() if hasattr(_USUAL, name)}
        try:
            return validated(_USUAL.but(**vars(recipe), **chosen))
        except Malformed as error:
            raise BadInput(f"Those settings won't do: {error}.") from None

    def bots(self, count: int) -> list[str]:
        if not 0 <= count < MAX_RACERS:
            raise BadInput(f"The number of bots must be from 0 to {MAX_RACERS - 1}, not {count}.")
        return line_up(count, self.level)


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
