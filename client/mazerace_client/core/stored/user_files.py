"""Reading and writing the files that a user names, and the folder of their replays."""

import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from mazerace.files import MAX_FILE_BYTES, Tell, read_maze, save_atomically
from mazerace.generators.recipe import Recipe
from mazerace.grid import MazeError, Position
from mazerace.maze import Maze
from mazerace.picture_recipe import recipe_within
from mazerace.racing.replay import MAX_REPLAY_BYTES, Replay, ReplayError, read_replay
from mazerace.settings.groups import MazeSettings
from mazerace_client.core.errors import BadInput
from mazerace_client.core.stored.folders import data_folder


def load_maze(
    path: Path,
    wall: str | None = None,
    start: Position | None = None,
    goal: Position | None = None,
    *,
    tell: Tell,
    any_ends: bool = False,
) -> Maze:
    data = _read(path, MAX_FILE_BYTES)
    try:
        return read_maze(data, wall=wall, start=start, goal=goal, any_ends=any_ends, tell=tell)
    except MazeError as error:
        raise BadInput(str(error) if str(path) == "-" else f"{path}: {error}") from None


def load_shape(picture: Path, settings: MazeSettings, tell: Tell) -> Recipe:
    try:
        return recipe_within(picture, settings, tell)
    except OSError as error:
        raise BadInput(f"Can't read {picture}: {_reason(error)}.") from None


def load_replay(path: Path) -> Replay:
    try:
        return read_replay(_read(path, MAX_REPLAY_BYTES))
    except ReplayError as error:
        raise BadInput(f"{path}: {error}") from None


def save(path: Path, data: bytes) -> None:
    try:
        save_atomically(path, data)
    except (OSError, ValueError) as error:
        raise BadInput(f"Can't write {path}: {_reason(error)}.") from None


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"Can't write in {path}: {_reason(error)}.") from None


def save_beside_others(stem: str, suffix: str, data: bytes, folder: Path = Path()) -> Path:
    """Save under a name that isn't taken, even by another program saving at the same moment."""
    for ending in name_endings():
        path = folder / f"{stem}{ending}{suffix}"
        try:
            path.touch(exist_ok=False)
            break
        except FileExistsError:
            continue
        except (OSError, ValueError) as error:
            raise BadInput(f"Can't write {path}: {_reason(error)}.") from None
    try:
        save(path, data)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return path


def name_endings() -> Iterator[str]:
    """What sets a name apart from those before it: nothing, then -2, -3 and so on."""
    yield ""
    yield from (f"-{number}" for number in count(2))


def keep_replay(replay: Replay) -> Path:
    """Write the replay to the user's folder of them, where names sort by time."""
    path = _replay_folder() / f"{replay.finished_at:%Y%m%d-%H%M%S}-{replay.race}.json"
    make_folder(path.parent)
    save(path, replay.encode())
    return path


def newest_replay() -> Path:
    newest = max(_replay_folder().glob("*.json"), default=None)
    if newest is None:
        raise BadInput("There is no replay yet: finish a race first, or name a file.")
    return newest


def _replay_folder() -> Path:
    return data_folder() / "replays"


def _read(path: Path, limit: int) -> bytes:
    """Up to one byte past the limit, which is enough for the reader to refuse it."""
    try:
        if str(path) == "-":
            return sys.stdin.buffer.read(limit + 1)
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"Can't read {path}: {_reason(error)}.") from None


def _reason(error: OSError | ValueError) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
