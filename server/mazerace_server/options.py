"""What an operator can choose, and the limits that they can't."""

from dataclasses import dataclass, field
from pathlib import Path

from mazerace.wire.api import RoomRequest

DEFAULT_PORT = 8765


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 16 * 1024
    request_bytes: int = 64 * 1024
    backlog_bytes: int = 1024 * 1024
    join_seconds: float = 5
    request_seconds: float = 10
    ping_every_seconds: float = 2
    silent_seconds: float = 3.9
    """With a ping unanswered and nothing else heard for this long, a player counts as away."""
    pong_seconds: float = 60
    save_seconds: float = 5
    file_bytes: int = 1_000_000
    job_seconds: float = 30
    """The processor time that one workshop job may use."""
    jobs_waiting: int = 80
    races_waiting: int = 10_000
    bots_a_connection: int = 3
    """An address may have this many bots for each connection that it may have."""
    lease_seconds: float = 8
    renew_every_seconds: float = 2
    pass_on_seconds: float = 2
    # Each pair is a burst, then so many a second.
    messages: tuple[float, float] = (300, 60)
    requests: tuple[float, float] = (1500, 60)
    files: tuple[float, float] = (10_000, 200)
    jobs: tuple[float, float] = (200, 15)
    wrong_codes: tuple[float, float] = (60, 0.5)
    permanent_rooms: tuple[float, float] = (20, 1 / 3600)


@dataclass(frozen=True)
class Options:
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    database: Path | str | None = field(default=None, repr=False)
    """A file or a URL. None keeps no records."""
    data_folder: Path = Path()
    """Where results wait while a database that is not a file is away."""
    stores_rooms: bool = True
    only_room: RoomRequest | None = None
    """Make this room at the start, and serve nothing else."""
    public_url: str | None = None
    """The address to give out in invites and links, if not the one that a client came by."""
    advertise: str | None = None
    """Where other servers reach this one."""
    max_per_address: int = 150
    """Enough for 64 racers and 64 watchers. Many more, racing in fog, could fill the core."""
    max_rooms: int = 2000
    max_connections: int = 5000
    max_bots: int = 1000
    max_permanent_rooms: int = 1000
    trusted_proxies: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    drain_seconds: float = 60
    limits: Limits = field(default_factory=Limits)


class CannotServe(Exception):
    """The server can't start. The message is fit to show a user."""


class CannotListen(CannotServe):
    """The server can't listen on that address or port."""
