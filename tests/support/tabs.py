"""A tab of Chromium or Firefox behind one interface, so that a test can run in both."""

import asyncio
import json

from tests.support.firefox import KEYS
from tests.support.network import PATIENCE

_CENTRE_OF_BUTTON = """((label) => {
  const isIt = (it) => it.offsetWidth && it.textContent.startsWith(label);
  const found = [...document.querySelectorAll("button")].find(isIt);
  found?.scrollIntoView({ block: "center" });
  const box = found?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
})"""


class Tab:
    async def until(self, expression):
        """Waits for the expression to be truthy, and returns its value."""
        async with asyncio.timeout(PATIENCE):
            while not (value := await self.evaluate(expression)):  # noqa: ASYNC110
                await asyncio.sleep(0.03)
        return value

    async def sees(self, text):
        await self.until(f"document.body.innerText.includes({json.dumps(text)})")

    async def click(self, label, times=1):
        await self.click_at(*await self.until(f"{_CENTRE_OF_BUTTON}({json.dumps(label)})"), times)


class ChromiumTab(Tab):
    def __init__(self, page):
        self._page = page

    async def go(self, url):
        await self._page.goto(url)

    async def reload(self):
        await self._page.reload()

    async def evaluate(self, expression):
        return await self._page.evaluate(expression)

    async def press(self, *keys):
        for key in keys:
            await self._page.keyboard.press(key)

    async def click_at(self, x, y, times):
        await self._page.mouse.click(x, y, click_count=times, delay=30)

    async def open_another(self):
        return ChromiumTab(await self._page.context.new_page())

    async def close(self):
        await self._page.close()


class FirefoxTab(Tab):
    def __init__(self, browser, context):
        self._browser, self._context = browser, context

    async def go(self, url):
        await self._ask("browsingContext.navigate", url=url, wait="complete")

    async def reload(self):
        await self._ask("browsingContext.reload", wait="complete")

    async def evaluate(self, expression):
        answer = await self._browser.ask(
            "script.evaluate",
            target={"context": self._context},
            expression=f"JSON.stringify(({expression}) ?? null)",
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def press(self, *keys):
        kinds = ("keyDown", "keyUp")
        await self._act("key", [{"type": t, "value": KEYS.get(k, k)} for k in keys for t in kinds])

    async def click_at(self, x, y, times):
        click = [
            {"type": "pointerDown", "button": 0},
            {"type": "pause", "duration": 30},
            {"type": "pointerUp", "button": 0},
        ]
        await self._act("pointer", [{"type": "pointerMove", "x": x, "y": y}, *click * times])

    async def open_another(self):
        made = await self._browser.ask("browsingContext.create", type="window")
        return FirefoxTab(self._browser, made["context"])

    async def close(self):
        await self._ask("browsingContext.close")

    async def _act(self, device, actions):
        await self._ask(
            "input.performActions", actions=[{"type": device, "id": device, "actions": actions}]
        )

    async def _ask(self, method, **params):
        return await self._browser.ask(method, context=self._context, **params)
