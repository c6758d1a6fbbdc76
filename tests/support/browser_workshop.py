"""The workshop in a Chromium page."""

import json

from playwright.async_api import expect

from tests.support.browser import button, point_of, sees

OPEN_ROOM = {"rows": ["......."] * 3, "start": [1, 0], "goal": [1, 6]}


async def editing(site, visit, maze, **device):
    page = await visit(f"{site.url}/workshop", **device)
    await sees(page, "Shortest path")
    await page.evaluate("it => localStorage.setItem('mazerace / workshop', it)", json.dumps(maze))
    await page.reload()
    await expect(page.locator(".verdict")).to_be_visible()
    return page


async def use(page, tool, *tiles):
    await button(page, tool).click()
    for tile in tiles:
        await page.mouse.click(**await point_of(page, tile))
