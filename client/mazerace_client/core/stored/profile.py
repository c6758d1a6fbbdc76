"""What the client remembers: a name, preferences, pieces met, and the secret for its keys."""

import contextlib
import getpass
import hmac
import secrets
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Self

import msgspec
from filelock import FileLock
from msgspec import Struct

from mazerace.files import save_atomically
from mazerace.made_up_names import made_up_name
from mazerace.names import Sentence
from mazerace.wire.codec import Malformed, decode_as, encode
from mazerace_client.core.errors import BadInput, UserError
from mazerace_client.core.stored.folders import config_folder

OWN_SERVERS = "local"
"""The key's scope for servers that this client starts itself, whatever their port."""


class Profile(Struct):
    name: Sentence = ""
    server: Sentence | None = None
    is_name_chosen: bool | None = None
    """If False, the game asks before others see the name. A stored file may lack this."""
    pieces_met: tuple[Sentence, ...] = ()
    """The kinds of piece whose rule the player has been told."""
    last_mode: Sentence = ""
    theme: Sentence = "dusk"
    motion: bool = True
    """If False, nothing flashes or moves but the racers."""

    @classmethod
    def load(cls) -> Self:
        path = config_folder() / "profile.json"
        try:
            profile = decode_as(path.read_text("utf-8-sig").strip() or "{}", cls)
        except OSError:
            profile = cls()
        except (Malformed, UnicodeError) as error:
            raise BadInput(
                f"The settings in {path} can't be read ({error}): mend or delete them."
            ) from None
        if not profile.name:
            profile.name, profile.is_name_chosen = made_up_name(Random()), False
            profile.save()
        return profile

    @property
    def needs_name(self) -> bool:
        if self.is_name_chosen is None:  # Such a file may hold the login name, saved unasked.
            return self.name == _login_name()
        return not self.is_name_chosen

    def choose_name(self, name: str) -> None:
        self.name, self.is_name_chosen = name, True
        self.save()

    def meet_pieces(self, kinds: Iterable[str]) -> None:
        if new := [kind for kind in kinds if kind not in self.pieces_met]:
            self.pieces_met = (*self.pieces_met, *new)
            self.save()

    def save(self) -> None:
        # With nowhere to write, the game is still playable: it just forgets.
        with contextlib.suppress(OSError):
            config_folder().mkdir(parents=True, exist_ok=True)
            save_atomically(config_folder() / "profile.json", msgspec.json.format(encode(self)))


def key_for(scope: str) -> str:
    """The player's key for one server's address. It tells nothing about their key for another.

    Raises UserError if the secret can't be kept.
    """
    path = config_folder() / "secret"
    try:
        if not (secret := _secret_in(path)):
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{path}.lock", timeout=5):
                # No records can belong to an empty secret, so it is safe to replace one.
                if not (secret := _secret_in(path)):
                    path.unlink(missing_ok=True)
                    secret = secrets.token_hex(32).encode()
                    save_atomically(path, secret, private=True)
    except OSError as error:
        reason = (error.strerror or "it is in use").lower()
        raise UserError(f"Your secret in {path} can't be used ({reason}).") from None
    return hmac.new(secret, scope.encode(), "sha256").hexdigest()


def _secret_in(path: Path) -> bytes:
    return path.read_bytes().strip() if path.exists() else b""


def _login_name() -> str | None:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return None
