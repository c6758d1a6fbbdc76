"""Tokens, the secrets with which players take their seats back. Only their hashes are kept."""

import secrets

from mazerace.wire.api import key_hash
from mazerace_server.room.members.seat import Seat

_GUESTS_REMEMBERED = 500


def issue_token(seat: Seat) -> str:
    token = secrets.token_urlsafe(18)
    seat.token_hash = key_hash(token)
    return token


def new_guest_identity() -> str:
    return secrets.token_hex(8)


class FormerGuests:
    """A guest has no key, so after their seat is gone only their token says who they were."""

    def __init__(self, identities: dict[str, str]) -> None:
        self.identities = dict(identities)
        """By the hash of the token, oldest first."""

    def remember(self, seat: Seat) -> None:
        if seat.records_key is None:
            self.identities[seat.token_hash] = seat.identity
        if len(self.identities) > _GUESTS_REMEMBERED:
            del self.identities[next(iter(self.identities))]

    def identity_for(self, token_hash: str) -> str:
        """A token works once, so that two seats can't share an identity."""
        return self.identities.pop(token_hash, None) or new_guest_identity()
