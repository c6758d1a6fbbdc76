"""A PostgreSQL of a test's own, on loopback."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from tests.support.programs import INITDB, needs

PASSWORD = "s3cret-of-the-maze"

needs_postgres = needs(INITDB, "PostgreSQL's initdb")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"postgresql://maze:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self._folder = folder
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
        choices = "--no-sync --no-locale -E UTF8 -U maze -A password --pwfile password"
        self._run("initdb", *choices.split())

    def start(self):
        settings = f"-h 127.0.0.1 -p {self.port} -k '' -c timezone=Asia/Kathmandu"
        self._run("pg_ctl", "start", "--log", "log", "--options", settings)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode", "immediate")

    def _run(self, program, *arguments):
        command = [Path(INITDB).resolve().with_name(program), "--pgdata", "data", *arguments]
        quiet = {"stdout": subprocess.DEVNULL, "check": True}
        subprocess.run(command, cwd=self._folder, user=self._user, **quiet)


@contextlib.contextmanager
def running_postgres():
    assert INITDB, "there is no initdb on the PATH"
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(folder))
        server.start()
        try:
            yield server
        finally:
            with contextlib.suppress(subprocess.CalledProcessError):
                server.crash()
