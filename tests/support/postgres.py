"""A PostgreSQL of a test's own, on loopback."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg

from tests.support.programs import INITDB, PGBOUNCER, needs

PASSWORD = "s3cret-of-the-maze"
_PGBOUNCER = """\
[databases]
* = host=127.0.0.1 port={target}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = plain
auth_file = users
pool_mode = transaction
default_pool_size = {connections}
server_round_robin = 1
"""

needs_postgres = needs(INITDB, "PostgreSQL's initdb")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until_listening(port, process):
    deadline = time.monotonic() + 30
    while process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise AssertionError(f"{process.args[0]} is not listening")


class Postgres:
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"postgresql://maze:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.folder = folder
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
        choices = "--no-sync --no-locale -E UTF8 -U maze -A password --pwfile password"
        self._run("initdb", *choices.split())

    def start(self):
        settings = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c timezone=Asia/Kathmandu"
        self._run("pg_ctl", "start", "--log", "log", "--options", settings)

    def crash(self):
        self._run("pg_ctl", "stop", "--mode", "immediate")

    def sql(self, *statements):
        with psycopg.connect(self.url, autocommit=True) as connection:
            for statement in statements:
                connection.execute(statement)

    @contextlib.contextmanager
    def behind_pgbouncer(self, connections):
        """Yields the URL of a pool in transaction mode, which takes its connections in turn."""
        port = free_port()
        (self.folder / "users").write_text(f'"maze" "{PASSWORD}"')
        (self.folder / "pgbouncer.ini").write_text(
            _PGBOUNCER.format(target=self.port, port=port, connections=connections)
        )
        command = [PGBOUNCER, "--quiet", "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=self.folder, user=self._user) as process:
            try:
                wait_until_listening(port, process)
                yield self.url.replace(f":{self.port}/", f":{port}/")
            finally:
                process.kill()

    def _run(self, program, *arguments):
        command = [Path(INITDB).resolve().with_name(program), "--pgdata", "data", *arguments]
        quiet = {"stdout": subprocess.DEVNULL, "check": True}
        subprocess.run(command, cwd=self.folder, user=self._user, **quiet)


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
