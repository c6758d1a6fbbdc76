"""Just enough WebDriver BiDi to use a page. Playwright drives only its own build of Firefox."""

import asyncio
import contextlib
import json
import re
import subprocess
from itertools import count

from websockets.asyncio.client import connect

from tests.support.network import PATIENCE
from tests.support.programs import FIREFOX

KEYS = {"Enter": "\ue006", "ArrowRight": "\ue014"}


class Firefox:
    def __init__(self, socket):
        self.faults = []
        self.tab = None
        self._socket = socket
        self._ids = count(1)

    async def ask(self, method, **params):
        id = next(self._ids)
        await self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (answer := json.loads(await self._socket.recv())).get("id") != id:
            if answer["params"]["type"] == "javascript":
                self.faults.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    async def go(self, url):
        await self.ask("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    async def press(self, *keys):
        strokes = [
            {"type": kind, "value": KEYS.get(key, key)}
            for key in keys
            for kind in ("keyDown", "keyUp")
        ]
        keyboard = {"type": "key", "id": "keyboard", "actions": strokes}
        await self.ask("input.performActions", context=self.tab, actions=[keyboard])

    async def sees(self, text):
        question = {"expression": "document.body.innerText", "awaitPromise": False}
        async with asyncio.timeout(PATIENCE):
            while True:
                answer = await self.ask("script.evaluate", target={"context": self.tab}, **question)
                if text.lower() in answer["result"]["value"].lower():
                    return
                await asyncio.sleep(0.05)


@contextlib.asynccontextmanager
async def firefox(profile):
    # With no names to look up, its own services can't call home.
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);\n')
    arguments = ["--headless", "--no-remote", "--remote-debugging-port=0", "--profile", profile]
    process = await asyncio.create_subprocess_exec(FIREFOX, *arguments, stderr=subprocess.PIPE)
    try:
        async with asyncio.timeout(3 * PATIENCE):
            banner = await process.stderr.readuntil(b"ws://") + await process.stderr.readline()
        async with connect(
            re.search(r"ws://\S+", banner.decode())[0] + "/session", proxy=None
        ) as ws:
            browser = Firefox(ws)
            await browser.ask("session.new", capabilities={})
            await browser.ask("session.subscribe", events=["log.entryAdded"])
            browser.tab = (await browser.ask("browsingContext.create", type="tab"))["context"]
            yield browser
    finally:
        process.kill()
        await process.wait()
