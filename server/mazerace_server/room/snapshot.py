"""A room between races, as it is stored. It holds no clock readings, and only hashes of tokens.

Every later release must read these. A new field needs a default, and any other change needs a new
VERSION and a step in `snapshot_reading.py`.

A key is a player's lasting secret, and a token lets them take one seat back. An identity, by which
wins are counted, is the key's hash, or random for a guest or a second tab. A person is the key's
hash, or the identity if there is no key.
"""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from mazerace.bots.levels import LevelName
from mazerace.maze_data import MazeData
from mazerace.names import Name
from mazerace.racing.replay import RaceId
from mazerace.settings.flat import FlatSettings
from mazerace.wire.to_client import Results
from mazerace_server.room.cup import Cup

VERSION = 2


class RoomKind(StrEnum):
    ORDINARY = "ordinary"
    """Owned by the first person to join, until they leave on purpose or hand it over."""
    PERMANENT = "permanent"
    """Owned by its maker for good."""
    QUICK = "quick"
    """Made by quick race for strangers, so it has no owner."""


class Removal(Struct, frozen=True):
    """A player whom the owner has removed from the room."""

    name: Name
    seat_ids: tuple[int, ...]
    """One for each tab that the player had open."""
    person: str
    barred: frozenset[str]
    """The player's identities, and the hashes of their key and tokens."""


class StoredSeat(Struct, frozen=True):
    id: int
    name: Name
    look: int
    watching: bool
    bot: bool
    identity: str
    token_hash: str
    key_hash: str | None
    level: LevelName | None


class StoredMembers(Struct, frozen=True):
    kind: RoomKind = RoomKind.ORDINARY
    owner: str | None = None  # a person
    last_id: int = 0
    seats: list[StoredSeat] = []
    muted: dict[str, str] = {}  # by person, the name that they must keep
    removals: list[Removal] = []
    former_guests: dict[str, str] = {}  # by token's hash, the identity to give back
    former_players: list[str] = []  # the people with a key who have had a seat
    teams: dict[str, int] = {}  # by person
    dealt_names: dict[str, str] = {}  # by person
    owner_names: dict[str, str] = {}  # by person, the name that the owner gave them


class StoredSetup(Struct, frozen=True):
    settings: FlatSettings
    own_maze: MazeData | None = None
    races_on_seed: int = 0  # added to a chosen seed, for the next maze


class PastRace(Struct, frozen=True, array_like=True):
    race: RaceId
    round: int | None
    winners: tuple[str, ...] = ()
    """Their identities, to take the wins back if an operator strikes the race from the records."""


class StoredScores(Struct, frozen=True):
    history: list[PastRace] = []
    wins: dict[str, int] = {}
    cup: Cup | None = None
    former_cup: Cup | None = None  # kept so that its table can still be downloaded
    lone_race: Cup | None = None  # the last race, if it was in no cup, as a cup of one round


class Snapshot(Struct, frozen=True, kw_only=True):
    version: int = VERSION
    code: str
    setup: StoredSetup
    members: StoredMembers
    scores: StoredScores = StoredScores()
    results: Results | None = None
    identities: dict[int, str] = {}
    """By seat, of the racers in those results."""
    is_cut_off: bool = False
    """It was stored during a countdown or a race, which can't be resumed."""
    is_closed: bool = False
    """The room fell out of use, rather than being interrupted by a restart."""
    rulings_applied: int = 0
    """The number of the last order that it obeyed from the operator, such as to hide a name."""

    def after_long_closure(self) -> "Snapshot":
        """After an hour closed, a permanent room loses its seats and results, and ends its cup."""
        scores = self.scores
        former_cup = scores.cup if scores.cup and scores.cup.played else scores.former_cup
        return replace(
            self,
            members=replace(self.members, seats=[], teams={}, dealt_names={}),
            scores=replace(scores, cup=None, former_cup=former_cup),
            results=None,
            identities={},
        )
