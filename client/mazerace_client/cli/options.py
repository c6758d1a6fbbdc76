"""Options that several commands share."""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from mazerace.bots.levels import LevelName, line_up
from mazerace.files import Tell
from mazerace.generators import Algorithm, Recipe, odd
from mazerace.generators.graded import Difficulty
from mazerace.maze import Maze, Position
from mazerace.racing.modes import MODES, USUAL, ModeName
from mazerace.racing.settings import MAX_RACERS, SIZES, Settings, Size
from mazerace.wire.codec import Malformed, validated
from mazerace_client.core.stored.user_files import load_maze
from mazerace_client.core.trouble import BadInput

_PLAIN = Settings()


def note(sentence: str) -> None:
    print(sentence, file=sys.stderr)


@Parameter(name="*", group="Maze")
@dataclass(kw_only=True)
class MazeOptions:
    size: Size | None = None
    """small is 21x15, classic 39x21 (the default), large 61x41, huge 101x101 and giant 201x201."""
    width: int | None = None
    """In tiles, border included. Overrules --size."""
    height: int | None = None
    """In tiles, border included. Overrules --size."""
    difficulty: Difficulty | None = None
    """In place of an algorithm. A race is medium unless it has an algorithm or a seed."""
    algorithm: Algorithm | None = None
    """By default, kruskal."""
    checkpoints: int | None = None
    """Tiles to touch before the goal counts, up to 6."""
    seed: int | None = None
    """The same seed gives the same maze."""
    loops: float | None = None
    """The share of dead ends to open, from 0 to 1."""
    density: float = Recipe.density
    """For scatter: the chance that a tile is wall."""
    share: float = Recipe.share
    """For rows: the share of walls between cells to open."""

    def recipe(self, base: Settings = _PLAIN) -> Recipe:
        """The options that were given, over `base`."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        width, height = SIZES[given.pop("size")] if self.size else (base.width, base.height)
        inherited = replace(base.recipe(), width=width, height=height)
        recipe = replace(
            replace(inherited, difficulty=None) if self.algorithm else inherited, **given
        )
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
class RaceOptions:
    mode: ModeName | None = None
    """A named way to play, which the other options adjust."""
    maze: Path | None = None
    """Race on the maze in this file."""
    pace: float = _PLAIN.pace
    """The top speed in steps a second, up to 30."""
    hints: int = _PLAIN.hints
    """Hints for each racer."""
    fog: int | None = None
    """See only this many tiles around you, up to 12."""
    countdown: float = _PLAIN.countdown
    """In seconds."""
    time_limit: float = _PLAIN.time_limit
    """In seconds, up to 1800."""
    max_racers: int = _PLAIN.max_racers
    """Up to 64."""
    public: bool = False
    """List the room on the server."""
    bot_level: Annotated[LevelName | None, Parameter(name="--level")] = None
    """The bots' level. They are mixed unless this is given."""
    rounds: int = _PLAIN.rounds
    """Race a cup of this many rounds, up to 12."""
    vary: bool = False
    """In a cup, move on to another mode after each round."""

    def settings(self, maze: MazeOptions) -> Settings:
        # A seed or an algorithm must give the maze that it always has.
        is_plain = self.maze or maze.algorithm or maze.seed is not None
        base = MODES[self.mode].applied_to(_PLAIN) if self.mode else _PLAIN if is_plain else USUAL
        recipe = maze.recipe(base)
        chosen = {
            name: it for name, it in vars(self).items() if hasattr(base, name) and it is not None
        }
        try:
            return validated(base.but(**vars(recipe), **chosen))
        except Malformed as error:
            raise BadInput(f"Those settings won't do: {error}.") from None

    def bots(self, count: int) -> list[LevelName]:
        if not 0 <= count < MAX_RACERS:
            raise BadInput(f"The number of bots must be from 0 to {MAX_RACERS - 1}, not {count}.")
        return line_up(count, self.bot_level)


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
