"""What an operator has decided with `mazerace database`, as open and stored rooms learn of it."""

from enum import StrEnum
from typing import NamedTuple

from mazerace.names import likeness
from mazerace.wire.api import key_hash, player_id

ERASED = "Erased player"
UNIDENTIFIED = "unidentified"
_KEY_HASH_LENGTH = 64


class RulingKind(StrEnum):
    HIDE_OR_SHOW = "name"
    ERASE_PLAYER = "erase_player"
    ERASE_GUEST = "erase_guest"
    ERASE_UNIDENTIFIED = "erase_unidentified"
    """By name, where a snapshot of version 1 didn't keep who a racer was."""
    STRIKE = "strike"


class Ruling(NamedTuple):
    number: int
    """Rulings count up from 1, and a room applies each once."""
    kind: RulingKind
    subject: str
    """A race's id, or else a digest, so that a ruling doesn't keep what it erases."""

    def is_about_name(self, name: str) -> bool:
        return self.subject == name_digest(name)

    def erases(self, identity: str, name: str) -> bool:
        """`identity` is the hash of a player's key, or anything shorter for a guest."""
        if identity.startswith(UNIDENTIFIED):
            by_name = RulingKind.ERASE_GUEST, RulingKind.ERASE_UNIDENTIFIED
            return self.kind in by_name and self.is_about_name(name)
        if len(identity) == _KEY_HASH_LENGTH:
            is_theirs = self.subject == player_digest(player_id(identity))
            return self.kind is RulingKind.ERASE_PLAYER and is_theirs
        return self.kind is RulingKind.ERASE_GUEST and self.is_about_name(name)


def name_digest(name: str) -> str:
    return key_hash(likeness(name))


def player_digest(player: str) -> str:
    return key_hash(player)
