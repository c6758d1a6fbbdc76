import contextlib

import pytest
from hypothesis import settings

from mazerace_server.options import Limits, Options
from mazerace_server.serve import serving
from tests.support.network import Site
from tests.support.postgres import needs_postgres, running_postgres

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's settings or records."""
    monkeypatch.setenv("MAZERACE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=needs_postgres)])
def place(request, tmp_path):
    """An empty database of each kind."""
    is_file = request.param == "sqlite"
    return tmp_path / "records.sqlite3" if is_file else request.getfixturevalue("postgres").url


@pytest.fixture
async def start_site(tmp_path):
    """Starts servers on loopback. Keywords are Options, and `limits` a dict of Limits."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(limits=None, **options):
            usual = {"port": 0, "database": tmp_path / "records.sqlite3", "drain_seconds": 0}
            usual["data_folder"] = tmp_path
            chosen = Options(**usual | options, limits=Limits(**limits or {}))
            server = await stack.enter_async_context(serving(chosen))
            return await stack.enter_async_context(Site(server.port, server))

        yield start


@pytest.fixture
async def site(start_site):
    return await start_site()
