import asyncio

from playwright.async_api import expect

from tests.support.network import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


async def join(page, name="Web"):
    await page.get_by_label("Name").fill(name)
    await page.keyboard.press("Enter")
    await page.get_by_role("button", name="Ready").click()


async def racing(page, hints=3):
    await expect(page.get_by_role("button", name=f"Hint ({hints} left)")).to_be_visible()


async def the_moment_hidden(locator):
    """`expect` looks only now and then, and so would step over a short window."""
    wait = "async (it) => { while (!it.hidden) await new Promise((wake) => setTimeout(wake)) }"
    await asyncio.wait_for(locator.evaluate(wait), PATIENCE)
