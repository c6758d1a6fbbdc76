"""The settings as one flat object: their form in HTTP, messages, the database and replays."""

from dataclasses import dataclass
from datetime import date
from typing import Self

from mazerace.campaign.stages import STAGES
from mazerace.grid import MazeError
from mazerace.maze_data import MAX_ROOM_SIDE
from mazerace.settings.declaration import declarations
from mazerace.settings.groups import MazeSettings, RaceRules, RoomOptions
from mazerace.words import counted

SEED_LIMIT = 2**63


@dataclass(frozen=True, kw_only=True)
class FlatSettings(RoomOptions, RaceRules, MazeSettings):
    own_maze: bool = False
    """Race the maze that the room was made with, rather than a generated one."""
    daily: bool = False
    day: date | None = None
    """With `daily`: the day whose maze to practise. Such a run counts for no streak or board."""
    stage: str | None = None
    """The id of a stage of the campaign. A newer server may name one that this release lacks."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, side in (("width", self.width), ("height", self.height)):
            if not 3 <= side <= MAX_ROOM_SIDE:
                raise MazeError(f"A room's {name} must be from 3 to {MAX_ROOM_SIDE}, not {side}.")
        if self.seed is not None and self.seed >= SEED_LIMIT:
            raise MazeError("A room's seed must be below 2^63.")

    def shown(self) -> Self:
        """Without the seed, if it would give a maze away."""
        return self.but(seed=None) if self.hides_seed else self

    def describe(self) -> str:
        """The kind of race in a few words."""
        if self.stage:
            return f"stage {STAGES[self.stage].title}" if self.stage in STAGES else "a stage"
        words = []
        if self.daily:
            words.append(f"daily maze of {self.day}" if self.day else "daily maze")
        made = "rink" if self.ice else self.difficulty or self.algorithm
        words.append(f"{self.width}×{self.height} {'own maze' if self.own_maze else made}")
        if self.shape and not self.own_maze:
            words.append(self.shape)
        if self.loops and not self.own_maze and not self.ice:
            words.append("loops")
        for name, count in self.piece_counts().items():
            piece = declarations(MazeSettings)[name].piece
            words.append(piece if count is True else counted(count, piece))
        if self.fog:
            words.append(f"fog {self.fog}")
        if self.pace != RaceRules.pace:
            words.append(f"pace {self.pace:g}")
        if self.seed is not None and not self.own_maze:
            words.append("chosen seed")
        return ", ".join(words)
