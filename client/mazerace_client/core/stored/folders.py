"""Where a user's files live. MAZERACE_HOME puts them all in one folder."""

import os
from pathlib import Path

import platformdirs


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path("mazerace", appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("mazerace", appauthor=False)


def database_file() -> Path:
    return data_folder() / "records.sqlite3"


def _home() -> Path | None:
    chosen = os.environ.get("MAZERACE_HOME")
    return Path(chosen) if chosen else None
