"""Keeping a seat's token on disk, so that a restarted client takes the seat back."""

import contextlib
import hashlib
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from mazerace.files import save_atomically
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.stored.folders import data_folder

_KEPT_FOR = 24 * 3600


class SeatMemory:
    def __init__(self, path: Path | None) -> None:
        self._path = path

    def recall(self) -> str | None:
        with contextlib.suppress(OSError, UnicodeError):
            return self._path.read_text("utf-8")[:128] if self._path else None
        return None

    def remember(self, token: str) -> None:
        if self._path:
            with contextlib.suppress(OSError):
                save_atomically(self._path, token.encode(), private=True)


@contextlib.contextmanager
def seat_memory(invite: Invite, name: str, *, watch: bool) -> Iterator[SeatMemory]:
    """Lock a token file that no running client holds, so a second terminal gets its own seat."""
    folder = data_folder() / "seats"
    stem = hashlib.sha256(f"{invite} {name} {watch}".encode()).hexdigest()[:16]
    with contextlib.ExitStack() as held:
        path = None
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            _forget_old(folder)
            for slot in count():
                with contextlib.suppress(Timeout):
                    held.enter_context(FileLock(folder / f"{stem}-{slot}.lock", blocking=False))
                    path = folder / f"{stem}-{slot}"
                    break
        yield SeatMemory(path)


def _forget_old(folder: Path) -> None:
    for file in folder.iterdir():
        with contextlib.suppress(OSError):
            if time.time() - file.stat().st_mtime > _KEPT_FOR:
                file.unlink()
