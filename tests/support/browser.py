from playwright.async_api import expect

expect.set_options(timeout=20_000)


async def join(page, name="Web"):
    await page.get_by_label("Name").fill(name)
    await page.keyboard.press("Enter")
    await page.get_by_role("button", name="Ready").click()


async def racing(page, hints=3):
    await expect(page.get_by_role("button", name=f"Hint ({hints} left)")).to_be_visible()
