"""A room between races, as it is stored. It holds no clock's time, and tokens only as hashes.

Every later release must read these, so a new field needs a default, and any other change a new
VERSION. The sample databases in the tests hold one of each.
"""

from msgspec import Struct

from mazerace.bots.levels import LevelName
from mazerace.names import Name
from mazerace.racing.replay import RaceId
from mazerace.racing.settings import MazeData, Settings
from mazerace.wire.codec import decode_as
from mazerace.wire.to_client import CupRow, Results
from mazerace_server.room.cup import Cup

VERSION = 1


class StoredSeat(Struct, frozen=True):
    id: int
    name: Name
    look: int
    watching: bool
    bot: bool
    identity: str
    token_hash: str
    key_hash: str | None
    is_double: bool
    features: tuple[str, ...]
    level: LevelName | None


class StoredSeats(Struct, frozen=True):
    wins: dict[str, int]
    barred: list[str]
    muted: list[str]
    last_id: int
    maker: str | None
    seats: list[StoredSeat] = []
    host: int | None = None
    leavers: dict[str, str] = {}


class StoredSetup(Struct, frozen=True):
    settings: Settings
    own_maze: MazeData | None
    races_on_seed: int


class PastRace(Struct, frozen=True, array_like=True):
    race: RaceId
    round: int | None


class StoredScores(Struct, frozen=True):
    history: list[PastRace]
    table: list[CupRow]
    cup: Cup | None = None
    results: Results | None = None


class _Header(Struct, frozen=True):
    version: int


class Snapshot(_Header, frozen=True):
    code: str
    setup: StoredSetup
    seats: StoredSeats
    scores: StoredScores
    is_quick: bool
    is_cut_off: bool
    """A race was under way, or about to be."""


class TooNew(Exception):
    """A later release stored this room, and can still read it."""


def read_snapshot(data: bytes) -> Snapshot:
    """Raises Malformed or TooNew."""
    if decode_as(data, _Header).version > VERSION:
        raise TooNew
    return decode_as(data, Snapshot)
