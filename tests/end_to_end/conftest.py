import asyncio
import contextlib

import pytest
from playwright.async_api import async_playwright

from tests.support.network import Site
from tests.support.processes import server_process
from tests.support.programs import CHROMIUM


@pytest.fixture
async def visit():
    """Opens a URL. The test fails if the page throws, breaks its policy or asks another host."""
    assert CHROMIUM, "there is no Chromium on the PATH"
    faults = []
    async with async_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)

        async def open_page(url, **device):
            page = await (await browser.new_context(**device)).new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on(
                "console", lambda line: "Security Policy" in line.text and faults.append(line.text)
            )
            page.on("request", lambda it: "//127.0.0.1:" in it.url or faults.append(it.url))
            await page.goto(url)
            return page

        yield open_page
        await browser.close()
    assert faults == []


@pytest.fixture
async def start_server():
    """Returns a Site, with its `process`."""
    async with contextlib.AsyncExitStack() as stack:

        async def start(*arguments, port=0):
            starting = server_process("--drain-seconds", 0, *arguments, port=port)
            process = await asyncio.to_thread(stack.enter_context, starting)
            site = await stack.enter_async_context(Site(process.port))
            site.process = process
            return site

        yield start
