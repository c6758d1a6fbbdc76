"""Talking to a server on loopback, as a program written from the protocol's page would."""

import asyncio
import contextlib
import json
import random
import re
import time

import aiohttp
import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from mazerace import shortest_path
from mazerace.maze_data import MazeData
from mazerace.wire.to_server import Join
from mazerace_client.core.network.invite import Invite
from mazerace_client.core.session import Session
from tests.support.mazes import directions

PATIENCE = 20
QUICK = {"width": 7, "height": 5, "pace": 30, "countdown": 0}


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def call_time(live):
    """End a room's race now, as its time limit would."""
    live.room.cycle.end_race(live.room.cycle.referee, time.monotonic())
    live.run(live.room._run_due_work)


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self.seq = 0

    async def send(self, type, **fields):
        await self.socket.send(json.dumps({"type": type, **fields}))

    async def next(self, type, **wanted):
        async with asyncio.timeout(PATIENCE):
            while True:
                self.frames.append(await self.socket.recv())
                message = json.loads(self.frames[-1])
                if {"type": type, **wanted}.items() <= message.items():
                    return message

    async def step(self, direction):
        self.seq += 1
        await self.send("move", seq=self.seq, dir=direction)

    async def run(self, start):
        maze = msgspec.convert(start["maze"], MazeData).to_maze()
        await self.follow(shortest_path(maze))

    async def follow(self, path):
        for direction in directions(path):
            await asyncio.sleep(1 / 28)
            await self.step(direction)

    async def close_code(self):
        """No error may come before the close, since a client gives up after one."""
        async with asyncio.timeout(PATIENCE):
            with contextlib.suppress(ConnectionClosed):
                while True:
                    assert json.loads(await self.socket.recv())["type"] != "error"
        return self.socket.close_code

    async def race_alone(self):
        await self.send("ready")
        await self.run(await self.next("start"))
        return await self.next("results")


class Site(contextlib.AsyncExitStack):
    def __init__(self, port, server=None):
        super().__init__()
        self.port, self.server = port, server
        self.rooms = server.registry.rooms if server else None
        self.url = f"http://127.0.0.1:{port}"

    async def __aenter__(self):
        self.http = await self.enter_async_context(aiohttp.ClientSession(self.url))
        return self

    async def ask(self, path, body=None, **options):
        """The status and the JSON of a GET or, with a body, a POST."""
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        method = "GET" if body is None else "POST"
        async with self.http.request(method, path, data=data, **options) as reply:
            return reply.status, await reply.json()

    async def room(self, **settings):
        status, answer = await self.ask("/api/rooms", QUICK | settings)
        assert status == 201, answer
        return answer["code"]

    async def settled_room(self, **settings):
        """A room that stays on this server, since a socket has reached it here."""
        code = await self.room(**settings)
        await (await self.connect(code)).socket.close()
        return code

    async def connect(self, code, port=None, **options):
        url = f"ws://127.0.0.1:{port or self.port}/rooms/{code}/ws"
        socket = await connect(url, proxy=None, close_timeout=0.2, max_queue=None, **options)
        self.push_async_callback(socket.close)
        return Client(socket)

    async def join(self, code, name="Ada", port=None, **fields):
        client = await self.connect(code, port)
        await client.send("join", protocol=1, name=name, **fields)
        welcome = await client.next("welcome")
        client.id, client.token = welcome["you"], welcome["token"]
        return client

    async def session(self, code, name="Ada", port=None, one_step=True):
        """The real client core, already in the room."""
        invite = Invite(f"http://127.0.0.1:{port or self.port}", code)
        session = Session(invite, Join(1, name), one_step=one_step)
        session.heard = []
        session.listeners.append(session.heard.append)
        session.task = self.keep_running(session.run())
        await eventually(lambda: session.room)
        return session

    def keep_running(self, work):
        task = asyncio.create_task(work)
        self.push_async_callback(asyncio.gather, task, return_exceptions=True)
        self.callback(task.cancel)
        return task

    async def proxy(self, delay=0.0, jitter=0.0):
        proxy = Proxy(self.port, delay, jitter)
        listener = await asyncio.start_server(proxy.serve, "127.0.0.1", 0)
        self.callback(listener.close)
        self.callback(proxy.cut)
        proxy.port = listener.sockets[0].getsockname()[1]
        return proxy

    async def under_path(self, prefix):
        """A proxy that serves the site under `prefix`, and nothing outside it. Returns its root."""

        async def serve(reader, writer):
            with contextlib.suppress(OSError, EOFError, asyncio.CancelledError):
                head = await reader.readuntil(b"\r\n\r\n")
                method, path, rest = head.split(b" ", 2)
                path = (
                    path.removeprefix(prefix.encode()) if prefix.encode() in path else b"/outside"
                )
                rest = rest.replace(b"Connection: keep-alive", b"Connection: close")
                await Proxy(self.port, 0, 0).serve(reader, writer, b" ".join([method, path, rest]))

        listener = await asyncio.start_server(serve, "127.0.0.1", 0)
        self.callback(listener.close)
        return f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}{prefix}/"

    async def metric(self, name, prefix="mazerace"):
        async with self.http.get("/metrics") as reply:
            return float(re.search(rf"^{prefix}_{name} (.*)", await reply.text(), re.M)[1])

    async def refusals(self, reason):
        async with self.http.get("/metrics") as reply:
            lines = (await reply.text()).splitlines()
        return sum(
            float(line.split()[1])
            for line in lines
            if f'reason="{reason}"' in line and "_total" in line
        )


class Proxy:
    """Holds each packet for `delay` seconds plus up to `jitter`, each way, keeping their order."""

    def __init__(self, target, delay, jitter):
        self.target, self.delay, self.jitter = target, delay, jitter
        self.random = random.Random(1)
        self.writers = set()
        self.muted = set()
        self.trickling = self.refusing = False
        self.bytes_passed = 0
        """From the server."""
        self._from_server = set()

    def cut(self):
        for writer in self.writers:
            writer.transport.abort()

    def go_silent(self):
        """The present connections carry nothing more, and neither end is told."""
        self.muted |= self.writers

    def trickle(self):
        """From now on bytes pass a few at a time, so that messages sent together arrive apart."""
        self.trickling = True

    async def serve(self, reader, writer, already_read=b""):
        if self.refusing:
            writer.transport.abort()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        far_writer.write(already_read)
        self._from_server.add(far_reader)
        self.writers |= {writer, far_writer}
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.gather(self._pipe(reader, far_writer), self._pipe(far_reader, writer))

    async def _pipe(self, reader, writer):
        packets = asyncio.Queue()

        async def take():
            with contextlib.suppress(OSError):
                while data := await reader.read(32 if self.trickling else 65536):
                    due = time.monotonic() + self.delay + self.random.uniform(0, self.jitter)
                    packets.put_nowait((due, data))
                    if reader in self._from_server:
                        self.bytes_passed += len(data)
                    if self.trickling:
                        await asyncio.sleep(0.01)
            packets.put_nowait((0, None))

        async def give():
            while (packet := await packets.get())[1]:
                await asyncio.sleep(packet[0] - time.monotonic())
                if writer not in self.muted:
                    writer.write(packet[1])
            if writer not in self.muted:
                writer.close()

        await asyncio.gather(take(), give())
