"""Room codes, as a server makes them and as people type or paste them, and servers' addresses."""

import ipaddress
import re
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta

ADDRESS_PATTERN = (
    r"^https?://([A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\])(:[0-9]{1,5})?(/[A-Za-z0-9_.~%-]+)*\Z"
)
MAX_ADDRESS = 200
Address = Annotated[str, Meta(max_length=MAX_ADDRESS, pattern=ADDRESS_PATTERN)]
"""A server's root, with no slash at the end. It is safe to put in a page or a line of text."""
ADDRESS_HEADER = "Mazerace-Address"
"""Our clients say in this which address they reached the server by."""

# Without the pairs that look alike: 0 O, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
CODE_ALPHABET = "ACDEFHJKMNPRTWXY3479"
CODE_LENGTH = 6


def room_code(typed: str) -> str:
    """Without the spaces or dashes that split it up, or the punctuation of a sentence round it."""
    return re.sub(r"[\W_]", "", typed).upper()


def is_address(text: str) -> bool:
    return len(text) <= MAX_ADDRESS and re.match(ADDRESS_PATTERN, text) is not None


def is_loopback(server: str) -> bool:
    """Whether this URL leads every device to itself, so that it is of no use to anybody else."""
    try:
        host = urlsplit(server).hostname or ""
        if host.rpartition(".")[2] == "localhost":
            return True
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified
