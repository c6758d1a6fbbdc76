"""Every setting, in its group."""

from dataclasses import dataclass
from typing import Literal, get_args

from mazerace.bots.levels import LEVELS, LevelName
from mazerace.grid import MazeError
from mazerace.pieces import MAX_CHECKPOINTS, MAX_DOORS, MAX_GATES, MAX_PORTALS, Pieces
from mazerace.settings.declaration import Group, declarations, each, none_or_up_to, setting
from mazerace.teams import TEAMS

MAX_RACERS = 500
MAX_IN_SIGHT = 64
"""The most racers who can all be told of each other. Any more are a crowd."""
MAX_SIGHT = 12
MAX_BOTS = 7
MAX_ROUNDS = 12
THICK_FOG = 2
"""With no more sight than this, a racer waits for the network at nearly every step."""

Algorithm = Literal["kruskal", "reverse-delete", "backtracker", "wilson", "rows", "scatter"]
ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)
Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
Shape = Literal["circle", "heart", "star", "diamond"]
SHAPES: tuple[Shape, ...] = get_args(Shape)
Ends = Literal["corners", "anywhere"]
Size = Literal["small", "classic", "large", "huge", "giant"]
SIZES: dict[Size, tuple[int, int]] = {
    "small": (21, 15),
    "classic": (39, 21),
    "large": (61, 41),
    "huge": (101, 101),
    "giant": (201, 201),
}
"""Width and height by name. Classic is the largest that fits an 80×24 terminal whole."""

# fmt: off

@dataclass(frozen=True, kw_only=True)
class MazeSettings(Group):
    """What decides a generated maze."""

    width: int = setting(39, "In tiles, border included. Overrules --size.", least=2)
    height: int = setting(21, "In tiles, border included. Overrules --size.", least=2)
    difficulty: Difficulty | None = setting(
        None, "In place of an algorithm. A race is medium unless it has an algorithm.",
        choices=DIFFICULTIES,
    )
    algorithm: Algorithm = setting("kruskal", "By default, kruskal.", choices=ALGORITHMS)
    seed: int | None = setting(None, "The same seed gives the same maze.", least=0)
    loops: float = setting(
        0.0, "The share of dead ends to open.", least=0, most=1,
        label="Loops", offers={0: "none", 0.1: "few", 0.3: "some", 0.6: "many", 1: "no dead ends"},
    )
    density: float = setting(0.3, "For scatter: the chance that a tile is wall.", least=0, most=1)
    share: float = setting(0.6, "For rows: the share of walls to open.", least=0, most=1)
    shape: Shape | None = setting(
        None, "Keep the maze inside this outline.", choices=SHAPES,
        label="Shape", offers={None: "rectangle", **{it: it for it in SHAPES}},
    )
    ends: Ends = setting(
        "corners", "Where the start and the goal lie.", choices=get_args(Ends),
        label="Start and goal", offers={"corners": "in the corners", "anywhere": "anywhere"},
    )
    checkpoints: int = setting(
        0, "Tiles to touch before the goal counts.", least=0, most=MAX_CHECKPOINTS,
        label="Checkpoints", offers=none_or_up_to(MAX_CHECKPOINTS), piece="checkpoint",
    )
    doors: int = setting(
        0, "Doors, each with its own key.", least=0, most=MAX_DOORS,
        label="Doors", offers=none_or_up_to(MAX_DOORS), piece="door",
    )
    portals: int = setting(
        0, "Pairs of portals.", least=0, most=MAX_PORTALS,
        label="Portal pairs", offers=none_or_up_to(MAX_PORTALS), piece="portal pair",
    )
    gates: int = setting(
        0, "One-way gates. They bring loops with them.", least=0, most=MAX_GATES,
        label="Gates", offers={0: "none", **each("{}", 2, 4, 6, 8, 10, 12)}, piece="gate",
    )
    ice: bool = setting(
        False, "A rink of ice with rocks on it, in place of corridors.",
        label="Ice", offers={False: "none", True: "a rink"}, piece="ice",
    )

    @property
    def changes_steps(self) -> bool:
        """Whether it asks for any piece but checkpoints."""
        return bool(self.piece_counts().keys() - {"checkpoints"})

    def piece_counts(self) -> dict[str, int]:
        """By the name of the setting, for the pieces that are asked for."""
        names = (name for name, declared in declarations(MazeSettings).items() if declared.piece)
        return {name: count for name in names if (count := getattr(self, name))}


@dataclass(frozen=True, kw_only=True)
class RaceRules(Group):
    rounds: int = setting(
        1, "Race a cup of this many rounds.", least=1, most=MAX_ROUNDS, is_main=True,
        label="Cup", offers={1: "off"} | each("{} rounds", *range(2, MAX_ROUNDS + 1)),
    )
    vary: bool = setting(
        False, "In a cup, move on to another mode after each round.",
        label="Cup's modes", offers={False: "the same", True: "in turn"},
    )
    bots: int = setting(
        0, least=0, most=MAX_BOTS, is_main=True, label="Bots", offers=none_or_up_to(MAX_BOTS),
    )
    bot_level: LevelName | None = setting(
        None, "The bots' level. They are mixed unless this is given.", flag="--level",
        is_main=True, label="Bots' level", offers={None: "mixed", **{it: it for it in LEVELS}},
    )
    fog: int | None = setting(
        None, "See only this many tiles around you.", least=0, most=MAX_SIGHT, unit="sight {}",
        label="Fog", offers={None: "off", **each("sight {}", 8, 5, 3), 2: "sight 2, unrated"},
    )
    pace: float = setting(
        15.0, "The top speed, in steps a second.", least=1, most=30, unit="{} steps/s",
        label="Pace", offers=each("{} steps/s", 5, 10, 15, 20, 30),
    )
    hints: int = setting(
        3, "Hints for each racer.", least=0, most=99,
        label="Hints", offers=each("{}", 0, 1, 3, 5, 10),
    )
    time_limit: float = setting(
        600.0, "In seconds.", least=0.001, most=1800, unit="{} s",
        label="Time limit", offers={60 * it: f"{it} min" for it in (1, 2, 5, 10, 30)},
    )
    last_call: float = setting(
        30.0, "How long the others have once somebody has finished, in seconds.",
        least=30, most=1800, unit="{} s",
        label="After the first finish", offers=each("{} s more", 30, 60, 120, 300),
    )
    countdown: float = setting(3.0, "In seconds.", least=0, most=60)

    @property
    def hides_seed(self) -> bool:
        """It would give away this maze in fog, or the one that a varied cup is coming to."""
        return bool(self.fog) or self.vary

    def check_suits(self, maze: MazeSettings | Pieces) -> None:
        if self.fog and maze.changes_steps:
            raise MazeError(
                "Doors, portals, gates and ice can't be raced in fog: turn off one or the other."
            )


@dataclass(frozen=True, kw_only=True)
class RoomOptions(Group):
    """Only a room's owner may change these."""

    max_racers: int = setting(
        8, "How many racers' seats there are.", least=1, most=MAX_RACERS,
        label="Seats", offers=each("{}", 2, 4, 8, 16, 32, 64, 128, 250, 500),
    )
    chat: bool = setting(True, label="Chat", offers={True: "on", False: "off"})
    public: bool = setting(
        False, "List the room on the server.", is_main=True,
        label="Room", offers={False: "private", True: "public"},
    )
    rivals: Literal["shown", "hidden"] = setting(
        "shown", f"Whether racers see each other. Always hidden with over {MAX_IN_SIGHT} seats.",
        choices=("shown", "hidden"), label="Rivals", offers={"shown": "shown", "hidden": "hidden"},
    )
    points: Literal["places", "score"] = setting(
        "places", "What a round of a cup gives points for.", choices=("places", "score"),
        label="Cup's points", offers={"places": "by place", "score": "by score"},
    )
    teams: int = setting(
        0, "How many teams. 0 is none, and there can't be just one.", least=0, most=len(TEAMS),
        label="Teams", offers={0: "none", **each("{}", *range(2, len(TEAMS) + 1))},
    )
    auto_start: bool = setting(
        True, "Start a race when the racers are ready, and not only when the owner says.",
        label="Races start", offers={True: "when ready", False: "by the host"},
    )
    locked: bool = setting(
        False, label="Newcomers", offers={False: "may join", True: "locked out"},
    )
    names: Literal["typed", "given"] = setting(
        "typed", "With given, the server deals friendly names.", choices=("typed", "given"),
        label="Names", offers={"typed": "chosen", "given": "dealt"},
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.teams == 1:
            raise MazeError(f"The number of teams must be 0, or from 2 to {len(TEAMS)}.")

    @property
    def is_large(self) -> bool:
        return self.max_racers > MAX_IN_SIGHT
