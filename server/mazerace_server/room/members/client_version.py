"""Whether a client is new enough for this server."""

import re

from mazerace.version import VERSION
from mazerace.wire.codec import PROTOCOL
from mazerace.wire.codes import ErrorCode
from mazerace.wire.to_server import Join
from mazerace_server.refused import Refused

OLDEST_CLIENT = (2, 0)
"""Raise this whenever our own clients need new code in order to race correctly."""


def check_client(join: Join) -> None:
    """Raises Refused. A program that names no version is admitted."""
    if join.protocol != PROTOCOL:
        raise Refused(
            ErrorCode.BAD_PROTOCOL,
            f"This server speaks protocol {PROTOCOL}, and your client doesn't.",
        )
    if join.version and tuple(map(int, re.findall("[0-9]+", join.version))) < OLDEST_CLIENT:
        raise Refused(
            ErrorCode.UPGRADE,
            f"This server runs Maze Race {VERSION}, and yours is too old for it: upgrade it, or "
            "open the invite in a browser.",
        )
