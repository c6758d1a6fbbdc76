"""The files in which results wait for the database, so that they outlast the process."""

import hashlib
import logging
from collections.abc import Iterator
from pathlib import Path

from mazerace.files import save_atomically
from mazerace.wire.codec import Malformed, decode_as, encode
from mazerace_server.records.finished_race import FinishedRace
from mazerace_server.records.postgres_url import lasting_name

log = logging.getLogger(__name__)


class WaitingFiles:
    """Several processes may share the folder, since saving a race twice does nothing."""

    def __init__(self, database: Path | str, data_folder: Path) -> None:
        """They lie beside a database that is a file. Any other has a folder in `data_folder`."""
        self._found: dict[str, Path] = {}
        if isinstance(database, Path):
            self._folder = Path(f"{database}-waiting")
        else:
            name = lasting_name(database)
            self._folder = data_folder / f"waiting-{hashlib.sha256(name.encode()).hexdigest()[:12]}"

    def read_all(self) -> Iterator[FinishedRace]:
        """Oldest first."""
        for path in sorted(self._folder.glob("*.json")):
            try:
                finished = decode_as(path.read_bytes(), FinishedRace)
            except FileNotFoundError:
                continue  # Another process has just saved it.
            except (OSError, Malformed) as error:
                log.error("the waiting result %s can't be read, and is left: %s", path, error)
            else:
                self._found[finished.replay.race] = path
                yield finished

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
            self._found.pop(finished.replay.race, self._path_of(finished)).unlink(missing_ok=True)
        except OSError as error:
            log.warning("the file of race %s is left: %s", finished.replay.race, error)

    def _path_of(self, finished: FinishedRace) -> Path:
        replay = finished.replay
        return self._folder / f"{replay.finished_at:%Y%m%d-%H%M%S-%f}-{replay.race}.json"
