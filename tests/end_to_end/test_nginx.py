"""The configuration in docs/hosting.md, run by a real nginx on loopback."""

import asyncio
import contextlib
import re
import socket
import ssl
import subprocess
from pathlib import Path

from playwright.async_api import expect
from websockets.asyncio.client import connect

from mazerace_server.options import Options
from tests.support.browser import join, racing, sees
from tests.support.mazes import corridor
from tests.support.network import Client, eventually
from tests.support.postgres import needs_postgres
from tests.support.processes import Terminal
from tests.support.programs import CHROMIUM, NGINX, OPENSSL, needs

pytestmark = [needs(CHROMIUM, "Chromium"), needs(NGINX, "nginx"), needs(OPENSSL, "openssl")]

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
WORKERS, SITE, TWO_SERVERS = re.findall(
    r"```nginx\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL
)


@contextlib.contextmanager
def nginx(folder, *upstream_ports):
    """Yields the port. Only the addresses and the certificate's folder differ from the docs."""
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    name = "-subj /CN=loopback -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([OPENSSL, *certificate.split(), *name.split()], cwd=folder, check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = re.sub(r"\Aupstream [^}]*}", TWO_SERVERS, SITE) if upstream_ports[1:] else SITE
    upstreams = (f"127.0.0.1:{it}" for it in upstream_ports)
    site = re.sub(
        r"[\d.]+:8765", lambda _: next(upstreams), site.replace("443", f"127.0.0.1:{port}")
    )
    site = site.replace("/etc/ssl/example.org", str(folder))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid nginx.pid; {WORKERS}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            yield port
        finally:
            process.kill()


async def test_a_terminal_and_a_browser_race_over_tls_under_a_sub_path(start_site, visit, tmp_path):
    site = await start_site(trusted_proxies=("127.0.0.1",))
    code = await site.room(maze=corridor(4))
    with nginx(tmp_path, site.port) as port:
        await eventually((tmp_path / "nginx.pid").exists)
        invite = f"https://127.0.0.1:{port}/maze/rooms/{code}"
        with Terminal(
            "join", invite, "--name", "Ada", SSL_CERT_FILE=str(tmp_path / "fullchain.pem")
        ) as ada:
            await asyncio.to_thread(ada.wait_for, "Racers 1/8")
            page = await visit(invite, ignore_https_errors=True)
            await join(page)
            await sees(page, invite)
            ada.type("\r")
            await racing(page)
            await asyncio.to_thread(ada.wait_for, "hints left")
            ada.type("right")
            await asyncio.to_thread(ada.wait_for, "Finished")
            await page.keyboard.press("ArrowRight")
            await asyncio.to_thread(ada.wait_for, "You win!")
            await expect(page.get_by_role("heading", name="You came 2nd")).to_be_visible()
            assert (await page.request.get(f"https://127.0.0.1:{port}/maze/metrics")).status == 404


async def test_the_documented_workers_hold_more_players_than_the_default(start_site, tmp_path):
    assert all(int(n) > 2 * Options.max_connections for n in re.findall(r"\d+", WORKERS))
    site = await start_site(max_per_address=0)
    codes = [await site.room(max_racers=10) for _ in range(60)]
    with nginx(tmp_path, site.port) as port:
        await eventually((tmp_path / "nginx.pid").exists)
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        for code in codes * 10:
            url = f"wss://127.0.0.1:{port}/maze/rooms/{code}/ws"
            player = Client(await connect(url, ssl=trust, proxy=None, max_queue=None))
            site.callback(player.socket.transport.abort)
            await player.send("join", protocol=1, name="Ada")
            await player.next("welcome")
        assert site.server.limiter.connections == 600


@needs_postgres
async def test_of_two_servers_behind_nginx_either_can_die(start_server, postgres, tmp_path):
    arguments = "--database", postgres.url, "--trusted-proxy", "127.0.0.1"
    servers = [await start_server(*arguments) for _ in range(2)]
    codes = [await server.room(maze=corridor(4)) for server in servers]
    with (
        nginx(tmp_path, *(server.port for server in servers)) as port,
        contextlib.ExitStack() as stack,
    ):
        await eventually((tmp_path / "nginx.pid").exists)
        trust = {"SSL_CERT_FILE": str(tmp_path / "fullchain.pem")}
        invites = (f"https://127.0.0.1:{port}/maze/rooms/{code}" for code in codes)
        players = [
            stack.enter_context(Terminal("join", it, "--name", "Ada", **trust)) for it in invites
        ]
        for player in players:
            await asyncio.to_thread(player.wait_for, "Racers 1/8")
        # Both came by the same server, which passes one of them on. That is the one to lose.
        passed_on = [await server.metric("passed_on") for server in servers]
        assert sorted(passed_on) == [0, 1]
        servers[passed_on.index(1)].process.kill()
        survivor = servers[passed_on.index(0)]
        async with asyncio.timeout(30):
            while await survivor.metric("racers") < 2 or await survivor.metric("connections") < 2:
                await asyncio.to_thread(lambda: [player.read(0.1) for player in players])
        for player in players:
            player.type("\r")
            await asyncio.to_thread(player.wait_for, "hints left")
            player.type("right")
            await asyncio.to_thread(player.wait_for, "rematch")
