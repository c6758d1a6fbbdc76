"""The files in which results wait for the database, so that they outlast the process."""

import logging
from collections.abc import Iterator
from pathlib import Path

from mazerace.files import save_atomically
from mazerace.wire.codec import Malformed, decode_as, encode
from mazerace_server.records.finished_race import FinishedRace

log = logging.getLogger(__name__)


class WaitingFiles:
    """Several processes may share the folder, since saving a race twice does nothing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def read_all(self) -> Iterator[FinishedRace]:
        """Oldest first."""
        for path in sorted(self._folder.glob("*.json")):
            try:
                yield decode_as(path.read_bytes(), FinishedRace)
            except FileNotFoundError:
                continue  # Another process has just saved it.
            except (OSError, Malformed) as error:
                log.error("the waiting result %s can't be read, and is left: %s", path, error)

    def write(self, finished: FinishedRace) -> bool:
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            save_atomically(self._path_of(finished), encode(finished), private=True)
        except OSError as error:
            log.error("race %s waits only in memory: %s", finished.replay.race, error)
            return False
        return True

    def remove(self, finished: FinishedRace) -> None:
        try:
            self._path_of(finished).unlink(missing_ok=True)
        except OSError as error:
            log.warning("the file of race %s is left: %s", finished.replay.race, error)

    def _path_of(self, finished: FinishedRace) -> Path:
        replay = finished.replay
        return self._folder / f"{replay.finished_at:%Y%m%d-%H%M%S-%f}-{replay.race}.json"
