"""The files in deploy/, run by a real nginx or Caddy on loopback."""

import contextlib
import os
import re
import socket
import ssl
import subprocess
import time
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from websockets.asyncio.client import connect

from tests.support.network import PATIENCE, Client
from tests.support.postgres import free_port, wait_until_listening
from tests.support.programs import CADDY, NGINX, OPENSSL

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
(NGINX_WORKERS,) = re.findall(
    r"```nginx\n(.*?)```", (ROOT / "docs" / "hosting.md").read_text("utf-8"), re.DOTALL
)
# Caddy stays on loopback, signs its own certificate, and leaves the machine's trust store alone.
_CADDY_OPTIONS = """{{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    local_certs
    skip_install_trust
    ocsp_stapling off
}}
import {site}
"""


@dataclass
class Front:
    url: str
    authority: Path
    """The certificate that a client must trust."""

    @cached_property
    def trust(self):
        return ssl.create_default_context(cafile=self.authority)

    async def join(self, code, stack):
        url = f"{self.url.replace('https', 'wss')}/rooms/{code}/ws"
        player = Client(await connect(url, ssl=self.trust, proxy=None, max_queue=None))
        stack.callback(player.socket.transport.abort)
        await player.send("join", protocol=1, name="Ada")
        await player.next("welcome")
        return player


@contextlib.contextmanager
def nginx(folder, *server_ports):
    """Only the addresses and the certificate's folder differ from the site in deploy/."""
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    name = "-subj /CN=loopback -addext subjectAltName=IP:127.0.0.1"
    command = [OPENSSL, *certificate.split(), *name.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    port, site = free_port(), (DEPLOY / "nginx-site.conf").read_text("utf-8")
    site = site.replace("443", f"127.0.0.1:{port}").replace("/etc/ssl/example.org", str(folder))
    site = re.sub(
        r"server 127.0.0.1:8765.*\n",
        lambda line: "".join(line[0].replace("8765", str(it)) for it in server_ports),
        site,
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid nginx.pid; {NGINX_WORKERS}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch}\n{site} }}")
    with _running([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port):
        yield Front(f"https://127.0.0.1:{port}/maze", folder / "fullchain.pem")


@contextlib.contextmanager
def caddy(folder, server_port):
    """It imports the Caddyfile in deploy/ unchanged."""
    (folder / "Caddyfile").write_text(_CADDY_OPTIONS.format(site=DEPLOY / "Caddyfile"))
    port = free_port()
    environment = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    environment |= {"DOMAIN": f"127.0.0.1:{port}", "MAZERACE_PORT": str(server_port)}
    with _running([CADDY, "run", "--config", folder / "Caddyfile"], port, **environment):
        front = Front(f"https://127.0.0.1:{port}", folder / "caddy/pki/authorities/local/root.crt")
        _wait_for_certificate(front, port)
        yield front


@contextlib.contextmanager
def _running(command, port, **environment):
    with subprocess.Popen(command, env={"PATH": os.environ["PATH"], **environment}) as process:
        try:
            wait_until_listening(port, process)
            yield
        finally:
            process.kill()


def _wait_for_certificate(front, port):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)) as plain:
            front.trust.wrap_socket(plain, server_hostname="127.0.0.1").close()
            return
        time.sleep(0.05)
    raise AssertionError("Caddy made no certificate")
