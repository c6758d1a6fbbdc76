"""Server addresses, invites, and links to races."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from mazerace.invites import room_code
from mazerace_client.core.errors import BadInput

# People split a code with spaces, and a message may end an invite with punctuation.
_CODE = r"[A-Za-z0-9](?: ?[A-Za-z0-9]){3,15}"
_INVITE = re.compile(rf"[<(\"]?(.+)/rooms/({_CODE})(?:/screen)?[\W_]*?(?:[?#].*)?")
_BARE_CODE = re.compile(rf"{_CODE}[.,!/]*")
_RACE_LINK = re.compile(r"(.+)/races/([0-9a-f]+)\b/?(?:\?(?:\S*&)?racer=([0-9]{1,9}))?")


def server_url(typed: str) -> str:
    """The one spelling of a server's address, since a player's key depends on it."""
    text = typed.strip()
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not re.fullmatch(r"[\w.:-]+", host) or parts.scheme not in ("http", "https"):
        raise BadInput(f"{typed!r} is not a server's address, which looks like http://host:port.")
    if not re.fullmatch(r"[\w./~%-]*", parts.path, re.ASCII):
        raise BadInput(f"{typed!r} has a path that no server's address has.")
    usual_port = 443 if parts.scheme == "https" else 80
    authority = _bracketed(host) + ("" if port in (None, usual_port) else f":{port}")
    return f"{parts.scheme}://{authority}{parts.path.rstrip('/')}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


@dataclass(frozen=True)
class Invite:
    server: str
    code: str

    @staticmethod
    def looks_like(typed: str) -> bool:
        text = typed.strip()
        match = _INVITE.fullmatch(text.replace("%20", " ")) or _BARE_CODE.fullmatch(text)
        return match is not None and text != "localhost"

    @classmethod
    def parse(cls, typed: str, server: str | None = None) -> Self:
        """A whole invite, or a bare code for `server`."""
        if whole := _INVITE.fullmatch(typed.strip().replace("%20", " ")):
            return cls(server_url(whole[1]), room_code(whole[2]))
        if not _BARE_CODE.fullmatch(typed.strip()):
            raise BadInput(
                f"{typed!r} is not an invite, which looks like http://host:port/rooms/CODE."
            )
        if server is None:
            raise BadInput("A code alone needs a server: give the whole invite, or --server URL.")
        return cls(server_url(server), room_code(typed))

    @property
    def socket_url(self) -> str:
        return f"ws{str(self).removeprefix('http')}/ws"

    def __str__(self) -> str:
        return f"{self.server}/rooms/{self.code}"


@dataclass(frozen=True)
class RaceLink:
    server: str
    race: str
    seat: int | None

    @classmethod
    def found_in(cls, typed: str) -> Self | None:
        """People paste the whole line that was shared, as well as the link alone."""
        for word in reversed(typed.split()):
            if match := _RACE_LINK.match(word.lstrip('<("')):
                return cls(server_url(match[1]), match[2], int(match[3]) if match[3] else None)
        return None
