"""Tokens, the secrets with which players take their seats back. Only their hashes are kept."""

import secrets

from mazerace.wire.api import key_hash
from mazerace_server.room.members.seat import Seat, forget_oldest


def issue_token(seat: Seat) -> str:
    token = secrets.token_urlsafe(18)
    seat.token_hash = key_hash(token)
    return token


def new_guest_identity() -> str:
    return secrets.token_hex(8)


class FormerPlayers:
    """Those who have had a seat. A guest has no key, so only their token says who they were."""

    def __init__(self, guests: dict[str, str], people: list[str]) -> None:
        self.guests = dict(guests)
        """Their identities by the hash of the token, oldest first."""
        self.people = dict.fromkeys(people)
        """The hashes of the others' keys, oldest first."""

    def remember(self, seat: Seat) -> None:
        if seat.records_key is None:
            self.guests[seat.token_hash] = seat.identity
        else:
            self.people[seat.records_key] = None
        forget_oldest(self.guests)
        forget_oldest(self.people)

    def identity_for(self, token_hash: str) -> str:
        """A token works once, so that two seats can't share an identity."""
        return self.guests.pop(token_hash, None) or new_guest_identity()
