"""What a host can choose about a race."""

import dataclasses
from datetime import date
from typing import Annotated, Literal, Self

import msgspec
from msgspec import Meta, Struct

from mazerace.bots.levels import LevelName
from mazerace.generators import Algorithm, Recipe, odd
from mazerace.generators.graded import Difficulty
from mazerace.maze import MAX_CHECKPOINTS, Maze, MazeError, Position
from mazerace.names import Key
from mazerace.racing.rules import THICK_FOG
from mazerace.words import counted

MAX_ROOM_SIDE = 201
MAX_RACERS = 64
MAX_SIGHT = 12
MAX_BOTS = 7
MAX_ROUNDS = 12
SEEDS = 2**63
ROOM_OPTIONS = ("public", "max_racers", "chat")
"""The settings that only a room's owner may change."""

Side = Annotated[int, Meta(ge=3, le=MAX_ROOM_SIDE)]
Share = Annotated[float, Meta(ge=0, le=1)]
Pace = Annotated[float, Meta(ge=1, le=30)]

Size = Literal["small", "classic", "large", "huge", "giant"]
SIZES: dict[Size, tuple[int, int]] = {
    "small": (21, 15),
    "classic": (39, 21),
    "large": (61, 41),
    "huge": (101, 101),
    "giant": (201, 201),
}
"""Width and height by name. Classic is the largest that fits an 80×24 terminal whole."""


class Settings(Struct, frozen=True, kw_only=True):
    width: Side = SIZES["classic"][0]
    height: Side = SIZES["classic"][1]
    algorithm: Algorithm = "kruskal"
    seed: Annotated[int, Meta(ge=0, le=SEEDS - 1)] | None = None
    loops: Share = Recipe.loops
    density: Share = Recipe.density
    share: Share = Recipe.share
    pace: Pace = 15
    hints: Annotated[int, Meta(ge=0, le=99)] = 3
    countdown: Annotated[float, Meta(ge=0, le=60)] = 3
    time_limit: Annotated[float, Meta(gt=0, le=1800)] = 600
    fog: Annotated[int, Meta(ge=0, le=MAX_SIGHT)] | None = None
    max_racers: Annotated[int, Meta(ge=1, le=MAX_RACERS)] = 8
    public: bool = False
    daily: bool = False
    own_maze: bool = False
    """Race the maze that the room was made with, rather than a generated one."""
    difficulty: Difficulty | None = None
    checkpoints: Annotated[int, Meta(ge=0, le=MAX_CHECKPOINTS)] = 0
    day: date | None = None
    """With `daily`: the day whose maze to practise. Such a try never counts."""
    bots: Annotated[int, Meta(ge=0, le=MAX_BOTS)] = 0
    bot_level: LevelName | None = None
    """None mixes the levels."""
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 1
    """More than one is a cup."""
    vary: bool = False
    """In a cup, move on to another mode after each round."""
    chat: bool = True

    def but(self, **changes: object) -> Self:
        return msgspec.structs.replace(self, **changes)

    def rounded(self) -> Self:
        if self.own_maze:
            return self
        return self.but(width=odd(self.width), height=odd(self.height))

    def shown(self) -> Self:
        """As players may see them."""
        return self.but(seed=None) if self.hides_seed else self

    @property
    def hides_seed(self) -> bool:
        """It would give away this maze in fog, or the one that a varied cup is coming to."""
        return bool(self.fog) or self.vary

    @property
    def is_rated(self) -> bool:
        """Nobody could know the maze in advance, or gain much by faking a slow link."""
        is_known = self.daily or self.own_maze or self.seed is not None
        return not (is_known or (self.fog and self.fog <= THICK_FOG))

    def recipe(self, seed: int | None = None) -> Recipe:
        """Raises MazeError."""
        dials = {field.name: getattr(self, field.name) for field in dataclasses.fields(Recipe)}
        return dataclasses.replace(Recipe(**dials), seed=seed)

    def describe(self) -> str:
        """The kind of race in a few words."""
        made = "own maze" if self.own_maze else self.difficulty or self.algorithm
        words = [f"daily maze{f' of {self.day}' if self.day else ''}"] if self.daily else []
        words.append(f"{self.width}×{self.height} {made}")
        if self.loops and not self.own_maze:
            words.append("loops")
        if self.checkpoints:
            words.append(counted(self.checkpoints, "checkpoint"))
        if self.fog:
            words.append(f"fog {self.fog}")
        if self.pace != Settings().pace:
            words.append(f"pace {self.pace:g}")
        if self.seed is not None and not self.own_maze:
            words.append("chosen seed")
        return ", ".join(words)


class MazeData(Struct, frozen=True, omit_defaults=True):
    """A maze as it travels in JSON."""

    rows: Annotated[
        list[Annotated[str, Meta(min_length=1, max_length=MAX_ROOM_SIDE)]],
        Meta(min_length=1, max_length=MAX_ROOM_SIDE),
    ]
    start: Position
    goal: Position
    checkpoints: tuple[Position, ...] = ()

    @classmethod
    def of(cls, maze: Maze) -> Self:
        if max(maze.width, maze.height) > MAX_ROOM_SIDE:
            raise MazeError(
                f"A maze of {maze.width}×{maze.height} tiles is too large to race: "
                f"the limit is {MAX_ROOM_SIDE}×{MAX_ROOM_SIDE}."
            )
        return cls(maze.rows(), maze.start, maze.goal, tuple(maze.checkpoints))

    def to_maze(self) -> Maze:
        return Maze.from_rows(self.rows, self.start, self.goal, self.checkpoints)


class RoomRequest(Settings, frozen=True, kw_only=True):
    """Settings for a new room, and optionally the maze to race in it."""

    maze: MazeData | None = None
    permanent_for: Key | None = None
    """Make a permanent room, whose host is the player with this key whenever they are present."""

    @classmethod
    def of(cls, settings: Settings, maze: Maze | None = None) -> Self:
        return cls(**msgspec.structs.asdict(settings), maze=MazeData.of(maze) if maze else None)

    def settings(self) -> Settings:
        chosen = Settings(**{name: getattr(self, name) for name in Settings.__struct_fields__})
        return chosen.but(own_maze=self.maze is not None)
